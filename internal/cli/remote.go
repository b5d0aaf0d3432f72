package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"relnotes/internal/input/remote"
)

// remoteOptions says how the input's remote sources are fetched. It needs the settings and the locations.
func (in *input) remoteOptions(offline bool) remote.Options {
	var sources []string
	for _, location := range in.Locations {
		sources = append(sources, location.Source)
	}
	for _, project := range in.Settings.Projects {
		sources = append(sources, project.DatesSource())
	}
	return remote.Options{
		GitHubAPI:   cmp.Or(in.Settings.GitHubAPI, os.Getenv("GITHUB_API_URL")),
		Token:       strings.TrimSpace(os.Getenv("GITHUB_TOKEN")),
		Credentials: remote.Credentials(os.Getenv, sources),
		CacheDir:    downloadCache(),
		Offline:     offline,
	}
}

func downloadCache() string {
	if dir := os.Getenv("RELNOTES_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "relnotes")
	}
	return ""
}
