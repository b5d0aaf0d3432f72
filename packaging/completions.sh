#!/bin/sh
# Writes the shells' completion scripts to a folder.
set -eu
mkdir -p "$1"
# These are a release's flags, so that what is compiled here is used again.
CGO_ENABLED=0 go build -trimpath -o "$1/relnotes" ./cmd/relnotes
for shell in bash zsh fish; do
  "$1/relnotes" completion "$shell" >"$1/relnotes.$shell"
done
"$1/relnotes" completion powershell >"$1/relnotes.ps1"
rm "$1/relnotes"
