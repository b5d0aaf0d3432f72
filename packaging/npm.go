package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed npm/launcher.ts
var launcherSource string

func (r release) npmName(suffix string) string { return path.Join(r.npmScope, "relnotes"+suffix) }

func (p platform) npmSuffix() string { return "-" + p.nodeOS + "-" + p.nodeCPU }

func (r release) writeNPM(name string, fields map[string]any, files []file) error {
	manifest := map[string]any{"name": name, "version": r.version, "description": summary, "license": licence}
	maps.Copy(manifest, fields)
	encoded, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	packed, err := tarball("package/", append(files, file{name: "package.json", content: encoded}))
	if err != nil {
		return err
	}
	stem := strings.NewReplacer("@", "", "/", "-").Replace(name) // as npm pack names it
	return r.writePackage(stem+"-"+r.version+".tgz", packed)
}

func (r release) writePlatformPackage(p platform, binary []byte, licences []file) error {
	fields := map[string]any{"os": []string{p.nodeOS}, "cpu": []string{p.nodeCPU}, "preferUnplugged": true}
	files := append([]file{{name: p.binary, content: binary, executable: true}}, licences...)
	return r.writeNPM(r.npmName(p.npmSuffix()), fields, files)
}

// writeLauncher writes the package whose command runs the binary of the platform's package.
func (r release) writeLauncher() error {
	script := api.Transform(launcherSource, api.TransformOptions{
		Loader: api.LoaderTS, Format: api.FormatESModule, Banner: "#!/usr/bin/env node",
		Define: map[string]string{"PACKAGE_NAME": `"` + r.npmName("") + `"`},
	})
	if len(script.Errors) > 0 {
		return errors.New(script.Errors[0].Text)
	}
	files, err := readFiles("LICENSE", "README.md")
	if err != nil {
		return err
	}
	fields := r.platformDependencies()
	fields["bin"] = map[string]string{"relnotes": "relnotes.mjs"}
	fields["engines"] = map[string]string{"node": ">=18"}
	return r.writeNPM(r.npmName(""), fields, append(files, file{"relnotes.mjs", script.Code, true}))
}

// platformDependencies lets npm fetch the platform's package only from a scope that the maintainers hold.
// Anyone could publish under the plain names, so without a scope they are peers, which npm never fetches if optional.
func (r release) platformDependencies() map[string]any {
	versions, optional := map[string]string{}, map[string]any{}
	for _, p := range platforms {
		versions[r.npmName(p.npmSuffix())] = r.version
		optional[r.npmName(p.npmSuffix())] = map[string]bool{"optional": true}
	}
	if r.npmScope != "" {
		return map[string]any{"optionalDependencies": versions}
	}
	return map[string]any{"peerDependencies": versions, "peerDependenciesMeta": optional}
}
