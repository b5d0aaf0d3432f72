#!/usr/bin/env bash
# Runs the tests with only Go and Git on the PATH, so that those that need another tool skip.
# A hosted runner has browsers that cannot start there, and .ci/run has run their tests on this commit.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
ln -s "$(command -v git)" "$tools"
CI='' CGO_ENABLED=0 PATH=$(go env GOROOT)/bin:$tools go test -timeout 40m "${@:-./...}"
