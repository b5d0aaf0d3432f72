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
var projects = []config.Project{
	{ID: "tidewater", Name: "Tidewater"}, {ID: "quillon", Name: "Quillon"},
	{ID: "seedbox", Name: "Seedbox"}, {ID: "lampwick", Name: "Lampwick"},
}

const description = "A demo. Tidewater, Quillon, Seedbox and Lampwick are fictional projects."

// Add adds the sample to a request, with the real Go API if Go is installed.
func Add(request *library.Request) error {
	request.Settings.Description = cmp.Or(request.Settings.Description, description)
	request.Settings.Projects = append(request.Settings.Projects, projects...)
	for _, project := range projects {
		documents, err := documentsOf(project.ID)
		if err != nil {
			return err
		}
		request.Documents = append(request.Documents, documents...)
	}
	if api := goAPI(); api != "" {
		request.Locations = append(request.Locations, source.Location{Source: api})
	}
	return nil
}

func documentsOf(id string) ([]*source.Document, error) {
	folder, err := fs.Sub(changelogs, "changelogs/"+id)
	if err != nil {
		return nil, err
	}
	names, _ := fs.Glob(folder, "*.md") // the pattern is well formed
	var documents []*source.Document
	for _, name := range names {
		file := &model.File{Name: name, Path: "demo:" + path.Join(id, name)}
		document := &source.Document{File: file, Files: folder, Origin: id, Project: id}
		data, err := fs.ReadFile(folder, name)
		if err == nil {
			err = document.Decode(data)
		}
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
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
