// Package demo is the sample that --demo reads. Its projects and people are made up.
package demo

import (
	"cmp"
	"embed"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

//go:embed changelogs
var changelogs embed.FS

// Each project's changelogs are in the folder of its ID.
var projects = []config.Project{{ID: "tidewater", Name: "Tidewater"}, {ID: "quillon", Name: "Quillon"}, {ID: "seedbox", Name: "Seedbox"}}

// Add adds the sample to a request, with the real Go API if Go is installed.
func Add(request *library.Request) error {
	request.Settings.Description = cmp.Or(request.Settings.Description, "A demo. Tidewater, Quillon and Seedbox are fictional projects.")
	request.Settings.Projects = append(request.Settings.Projects, projects...)
	for _, project := range projects {
		names, err := fs.Glob(changelogs, "changelogs/"+project.ID+"/*")
		if err != nil {
			return err
		}
		for _, name := range names {
			document := &source.Document{File: &model.File{Name: path.Base(name), Path: "demo:" + name}, Origin: project.ID, Project: project.ID}
			data, err := changelogs.ReadFile(name)
			if err = cmp.Or(err, document.Decode(data)); err != nil {
				return err
			}
			request.Documents = append(request.Documents, document)
		}
	}
	if api := goAPI(); api != "" {
		request.Locations = append(request.Locations, source.Location{Source: api})
	}
	return nil
}

func goAPI() string {
	roots := []string{os.Getenv("GOROOT")}
	if reported, err := exec.Command("go", "env", "GOROOT").Output(); err == nil {
		roots = append(roots, strings.TrimSpace(string(reported)))
	}
	for _, root := range append(roots, build.Default.GOROOT) {
		if _, err := os.Stat(filepath.Join(root, "api", "go1.txt")); root != "" && err == nil {
			return filepath.Join(root, "api")
		}
	}
	return ""
}
