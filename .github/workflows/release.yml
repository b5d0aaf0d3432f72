name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          check-latest: true
      - run: go test -timeout 40m ./...
        env:
          CI: "" # A test that needs a tool skips here. .ci/run has run those on this commit.
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean --timeout 90m
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_SCOPE: ${{ vars.NPM_SCOPE }}
