package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"relnotes/internal/input/remote"
)

// remoteOptions says how the input's remote sources are fetched. It needs the settings.
func (in *input) remoteOptions(offline bool) remote.Options {
	return remote.Options{
		GitHubAPI:   cmp.Or(in.Settings.GitHubAPI, os.Getenv("GITHUB_API_URL")),
		Credentials: remote.Credentials(os.Getenv),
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
