package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
)

var (
	semanticVersion = regexp.MustCompile(`^(\d+\.\d+\.\d+)(?:-(alpha|beta|rc|dev)\.?(\d+))?$`)
	pythonStages    = map[string]string{"alpha": "a", "beta": "b", "rc": "rc", "dev": ".dev"}
)

// pythonVersion spells a version as PEP 440 does.
func pythonVersion(version string) (string, error) {
	match := semanticVersion.FindStringSubmatch(version)
	if match == nil {
		return "", fmt.Errorf("a wheel cannot have the version %s; tag releases as v1.2.3 or v1.2.3-rc.1", version)
	}
	return match[1] + pythonStages[match[2]] + match[3], nil
}

// writeWheel writes a wheel that holds no Python: installers put the files of its scripts folder on the PATH.
func (r release) writeWheel(p platform, binary []byte, licences []file) error {
	version, err := pythonVersion(r.version)
	if err != nil {
		return err
	}
	stem := "relnotes-" + version
	info := stem + ".dist-info/"
	files := []file{{name: stem + ".data/scripts/" + p.binary, content: binary, executable: true}}
	metadata := fmt.Sprintf("Metadata-Version: 2.4\nName: relnotes\nVersion: %s\nSummary: %s\nLicense-Expression: %s\n",
		version, summary, licence)
	for _, f := range licences {
		metadata += "License-File: " + f.name + "\n"
		files = append(files, file{name: info + "licenses/" + f.name, content: f.content})
	}
	wheel := "Wheel-Version: 1.0\nGenerator: relnotes\nRoot-Is-Purelib: false\n"
	for tag := range strings.SplitSeq(p.wheelTag, ".") {
		wheel += "Tag: py3-none-" + tag + "\n"
	}
	files = append(files, file{name: info + "METADATA", content: []byte(metadata)})
	files = append(files, file{name: info + "WHEEL", content: []byte(wheel)})
	packed, err := zipped(append(files, record(info+"RECORD", files)))
	if err != nil {
		return err
	}
	return r.writePackage(stem+"-py3-none-"+p.wheelTag+".whl", packed)
}

// record returns the list of a wheel's files, with their hashes and sizes.
func record(name string, files []file) file {
	var lines strings.Builder
	for _, f := range files {
		sum := sha256.Sum256(f.content)
		fmt.Fprintf(&lines, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.content))
	}
	return file{name: name, content: []byte(lines.String() + name + ",,\n")}
}
