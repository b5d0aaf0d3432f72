// Package frontend bundles the browser's TypeScript with esbuild, from memory.
package frontend

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"relnotes/internal/core/memo"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/labels"
)

//go:embed src
var sources embed.FS

// The entry points.
const (
	App     = "app"
	Boot    = "boot"
	Upgrade = "upgrade-app"
	Reload  = "reload"
)

// layoutScripts gives the entry point for each name in a layout's site.Params.assets.
var layoutScripts = map[string]string{"app": App, "boot": Boot, "upgrade": Upgrade}

// oldestBrowsers are those of docs/offline.md. Newer syntax is rewritten for them, or else is an error.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "120"},
	{Name: api.EngineEdge, Version: "120"},
	{Name: api.EngineFirefox, Version: "121"},
	{Name: api.EngineSafari, Version: "17.2"},
	{Name: api.EngineIOS, Version: "17.2"},
}

// Bundle returns an entry point as one script, with English labels.
func Bundle(entry string) ([]byte, error) {
	english, err := labels.English()
	if err != nil {
		return nil, err
	}
	return bundleIn(english, entry, map[string]string{})
}

// Scripts adds the site's scripts to files, and returns the path of each that a layout may load. The scripts in
// src/parts are not among those: the others load them when a page needs them, whatever layouts a theme has.
func Scripts(language *labels.Set, files asset.Files) (map[string]string, error) {
	made := keptScripts.Get(fmt.Sprint(language), func() scripts {
		s := scripts{files: asset.Files{}}
		s.paths, s.err = bundleAll(language, s.files)
		return s
	})
	maps.Copy(files, made.files)
	return maps.Clone(made.paths), made.err
}

type scripts struct {
	files asset.Files
	paths map[string]string
	err   error
}

// keptScripts spares a preview the bundling for as long as the labels are the same.
var keptScripts = memo.New[string, scripts]()

func bundleAll(language *labels.Set, files asset.Files) (map[string]string, error) {
	partFiles, err := fs.Glob(sources, "src/parts/*.ts")
	if err != nil {
		return nil, err
	}
	parts := map[string]string{}
	for _, file := range partFiles {
		name := strings.TrimSuffix(path.Base(file), ".ts")
		script, err := bundlePart(language, name)
		if err != nil {
			return nil, err
		}
		parts[name] = files.Add(name+".", ".js", script)
	}
	paths := map[string]string{}
	for name, entry := range layoutScripts {
		script, err := bundleIn(language, entry, parts)
		if err != nil {
			return nil, err
		}
		paths[name] = files.Add(name+".", ".js", script)
	}
	return paths, nil
}

// bundleIn returns an entry point as one script, with the labels of a language and the paths of the parts.
func bundleIn(language *labels.Set, entry string, parts map[string]string) ([]byte, error) {
	paths, err := json.Marshal(parts)
	if err != nil {
		return nil, err
	}
	script, err := bundle(api.BuildOptions{
		EntryPoints: []string{entry},
		Define:      map[string]string{"RELNOTES_PARTS": string(paths)},
	})
	if err != nil {
		return nil, err
	}
	return withLabels(script, language)
}

// sharedModules have state, so a part must use those of the page's script. src/part.ts hands them over.
var sharedModules = []string{"offline/client.ts", "search/engine.ts"}

// bundlePart returns a script that delivers a part's exports the way that a data file delivers its data.
func bundlePart(language *labels.Set, name string) ([]byte, error) {
	options := api.BuildOptions{EntryPoints: []string{"parts/" + name}, GlobalName: "part"}
	script, err := bundle(options, sharedModules...)
	if err != nil {
		return nil, err
	}
	return withLabels(fmt.Appendf(nil, "(()=>{%srelnotesData(part)})()", script), language)
}

// Worker returns the service worker of a site that has the given names at its root.
func Worker(topLevel []string) ([]byte, error) {
	names, err := json.Marshal(topLevel)
	if err != nil {
		return nil, err
	}
	return bundle(api.BuildOptions{
		EntryPoints: []string{"worker/sw"},
		Define:      map[string]string{"TOP_LEVEL": string(names)},
	})
}

// bundle makes a minified classic script, because modules do not load from file://.
func bundle(options api.BuildOptions, shared ...string) ([]byte, error) {
	options.Bundle, options.Format, options.Engines = true, api.FormatIIFE, oldestBrowsers
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.LogLevel, options.TsconfigRaw = api.LogLevelSilent, "{}"
	setup := func(build api.PluginBuild) { resolveEmbedded(build, shared) }
	options.Plugins = []api.Plugin{{Name: "embedded", Setup: setup}}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundling %s: %s", options.EntryPoints[0], result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}

func resolveEmbedded(build api.PluginBuild, shared []string) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		file := path.Join(path.Dir(args.Importer), args.Path) + ".ts"
		return api.OnResolveResult{Path: file, Namespace: "embedded"}, nil
	})
	embedded := api.OnLoadOptions{Filter: ".", Namespace: "embedded"}
	build.OnLoad(embedded, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		if slices.Contains(shared, args.Path) {
			return api.OnLoadResult{Contents: new(fmt.Sprintf("module.exports = relnotesShared[%q]", args.Path))}, nil
		}
		source, err := fs.ReadFile(sources, "src/"+args.Path)
		return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderTS}, err
	})
}
