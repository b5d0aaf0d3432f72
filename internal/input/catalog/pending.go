package catalog

import (
	"context"
	"path/filepath"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/fragments"
	"relnotes/internal/input/source"
)

// addPending gives the projects that ask for it the fragments that wait for their next release.
func addPending(ctx context.Context, entries []*Entry, unreleased bool, diagnostics *diag.List) []*Entry {
	asks := func(entry *Entry) bool { return unreleased || entry.Settings.Unreleased }
	seen := map[string]bool{}
	for _, neighbour := range slices.Clone(entries) {
		document := neighbour.Documents[0]
		if !asks(neighbour) || document.Home == "" || document.Foreign {
			continue
		}
		host := fragments.Host{Document: document, Repository: neighbour.parts[0].Repository}
		for _, dir := range fragments.Reach(document.Home, topOf(document)) {
			if seen[dir] {
				continue
			}
			seen[dir] = true
			all, findings := fragments.Read(ctx, dir, host)
			*diagnostics = append(*diagnostics, findings...)
			for _, pending := range all {
				entry := recipient(entries, dir, pending.Target)
				if entry == nil && pending.Package != "" && dir == document.Searched {
					entry = firstRelease(neighbour, pending)
					entries = append(entries, entry)
				}
				if entry != nil && asks(entry) {
					entry.parts = append(entry.parts, pending.Parts...)
				}
			}
		}
	}
	return entries
}

func topOf(document *source.Document) string {
	if document.Checkout != nil {
		return document.Checkout.Dir
	}
	return document.Searched
}

// recipient returns the project that the fragments of a tool in dir are for, or nil if it was not read.
func recipient(entries []*Entry, dir string, target fragments.Target) *Entry {
	tests := []func(*Entry, *source.Document) bool{
		func(entry *Entry, document *source.Document) bool {
			path, _ := filepath.Abs(document.File.Path) // The file was just read.
			return path == target.Changelog && entry.Product == ""
		},
		func(entry *Entry, document *source.Document) bool {
			isInside := slices.Contains(fragments.Reach(document.Home, topOf(document)), dir)
			name := entry.Product
			if name == "" {
				name = document.Manifest.Name
			}
			return target.Package != "" && isInside && (name == target.Package || entry.Member == target.Package)
		},
		func(entry *Entry, document *source.Document) bool {
			return target.Package == "" && document.Home == dir && document.Conventional && entry.Product == ""
		},
	}
	for _, passes := range tests {
		for _, entry := range entries {
			if slices.ContainsFunc(entry.Documents, func(document *source.Document) bool { return passes(entry, document) }) {
				return entry
			}
		}
	}
	return nil
}

// firstRelease returns a project for a package that has fragments, and no changelog yet.
func firstRelease(neighbour *Entry, pending fragments.Pending) *Entry {
	name := pending.Package
	return &Entry{
		Project:   &model.Project{ID: config.SlugID(name), Name: name},
		Settings:  config.Project{Unreleased: true, Repository: neighbour.Settings.Repository},
		Documents: []*source.Document{pending.Parts[0].Input.Document},
		Member:    name, Product: name,
	}
}
