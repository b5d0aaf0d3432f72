package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/layout"
)

// GitHub's runner reads a workflow command from one line, whose properties end at a comma or a colon.
var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotate writes findings as the commands that make GitHub Actions show them on their lines. Elsewhere it does nothing.
func annotate(w io.Writer, findings diag.List) error {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	var out strings.Builder
	for _, d := range findings {
		place := ""
		if file := inWorkspace(d.File); file != "" {
			place = fmt.Sprintf("file=%s,line=%d,", escapeProperty.Replace(file), max(d.Line, 1))
		}
		fmt.Fprintf(&out, "::%s %stitle=relnotes %s::%s\n", d.Severity, place, d.Code, escapeMessage.Replace(d.Message))
	}
	_, err := io.WriteString(w, charset.Clean(out.String()))
	return err
}

// inWorkspace returns a file's path from the top of the workspace, or nothing if it is no file there.
func inWorkspace(path string) string {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return ""
	}
	// Only a working directory that is gone has no absolute path, and then there is no file either.
	workspace, _ := filepath.Abs(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."))
	absolute, _ := filepath.Abs(path)
	if relative, isInside := layout.Within(workspace, absolute); isInside {
		return relative
	}
	return ""
}
