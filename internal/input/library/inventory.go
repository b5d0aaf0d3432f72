package library

import (
	"context"
	"errors"
	"net/url"
	"os"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/inventory"
	"relnotes/internal/input/source"
)

// fetchInventories gives each document the inventory of its project's Sphinx docs.
func (l *loading) fetchInventories(ctx context.Context) error {
	inventories := map[string]inventory.Inventory{}
	for _, project := range l.Settings.Projects {
		if project.DocsInventory == "" {
			continue
		}
		objects, err := l.inventoryOf(ctx, project)
		if err != nil {
			return err
		}
		inventories[project.ID] = objects
	}
	for _, document := range l.documents {
		document.Inventory = inventories[document.Project]
	}
	return nil
}

func (l *loading) inventoryOf(ctx context.Context, project config.Project) (inventory.Inventory, error) {
	name := source.Relative(l.Settings.Dir(), project.ID, project.DocsInventory).Source
	base := &url.URL{}
	if project.DocsURL != "" {
		base, _ = url.Parse(strings.TrimSuffix(project.DocsURL, "/") + "/") // The config has checked it.
	} else if address, err := url.Parse(name); err == nil && address.Host != "" {
		base = &url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path} // It may hold a password.
	}
	data, shownName, err := l.readInventory(ctx, name)
	if err != nil {
		return nil, err
	}
	objects, err := inventory.Parse(data, base)
	if err != nil {
		return nil, diag.Errorf(shownName, 0, "%v", err)
	}
	if base.Host == "" && len(objects) == 0 {
		const message = "nothing says where these docs are published, so they are not linked to; set docs_url for %q"
		l.findings.Warn(shownName, 0, "docs-url", message, project.ID)
	}
	return objects, nil
}

func (l *loading) readInventory(ctx context.Context, name string) (data, shownName string, err error) {
	if source.IsRemote(name) {
		files, err := source.Download(ctx, l.client, name, func(string) bool { return true })
		if err != nil {
			return "", "", err
		}
		return files[0].Text, files[0].File.Path, nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return "", "", diag.Errorf(name, 0, "cannot read the inventory: %v", errors.Unwrap(err))
	}
	return string(content), name, nil
}
