package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the linker in a release; see .goreleaser.yaml.
var releaseVersion string

// programVersion falls back on what Go makes of the checkout's tags and commit.
func programVersion() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "0.0.0-dev"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Example: "  relnotes version", Args: cobra.NoArgs,
		RunE: running(func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "relnotes", programVersion())
			return err
		}),
	}
}
