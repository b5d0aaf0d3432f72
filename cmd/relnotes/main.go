// Command relnotes turns changelogs into a site to browse, link into and search.
package main

import (
	"os"

	"relnotes/internal/cli"
)

func main() { os.Exit(cli.Main()) }
