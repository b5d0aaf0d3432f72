// Package frontend bundles the browser's TypeScript with esbuild, from memory.
package frontend

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"

	"github.com/evanw/esbuild/pkg/api"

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

// Bundle returns an entry point as one script, with English labels.
func Bundle(entry string) ([]byte, error) {
	english, err := labels.English()
	if err != nil {
		return nil, err
	}
	return BundleIn(english, entry)
}

// BundleIn returns an entry point as one script, with the labels of a language.
func BundleIn(language *labels.Set, entry string) ([]byte, error) {
	script, err := bundle(api.BuildOptions{EntryPoints: []string{entry}})
	if err != nil {
		return nil, err
	}
	return withLabels(script, language)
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
func bundle(options api.BuildOptions) ([]byte, error) {
	options.Bundle, options.Format, options.Target = true, api.FormatIIFE, api.ES2022
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.LogLevel, options.TsconfigRaw = api.LogLevelSilent, "{}"
	options.Plugins = []api.Plugin{{Name: "embedded", Setup: resolveEmbedded}}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundling %s: %s", options.EntryPoints[0], result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}

func resolveEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		file := path.Join(path.Dir(args.Importer), args.Path) + ".ts"
		return api.OnResolveResult{Path: file, Namespace: "embedded"}, nil
	})
	embedded := api.OnLoadOptions{Filter: ".", Namespace: "embedded"}
	build.OnLoad(embedded, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := fs.ReadFile(sources, "src/"+args.Path)
		return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderTS}, err
	})
}
