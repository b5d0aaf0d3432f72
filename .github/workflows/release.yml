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
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26" # go.mod names the oldest patch release that works, and a release needs the newest.
          check-latest: true
      - name: Take the release's body from CHANGELOG.md
        run: >-
          go run ./cmd/relnotes export CHANGELOG.md --strict --format markdown
          --version "$GITHUB_REF_NAME" --out "$RUNNER_TEMP/body.md"
      - name: Run the tests that need only Go and Git
        run: packaging/test-bare.sh
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: "~> v2"
          args: release --clean --timeout 90m --release-notes ${{ runner.temp }}/body.md
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_SCOPE: ${{ vars.NPM_SCOPE }}
