# Copy this to .github/workflows/, set the repository variable RELNOTES_REPOSITORY
# to the OWNER/NAME that relnotes is at, and set Pages to deploy from GitHub Actions.
name: Release notes

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.RELNOTES_REPOSITORY }}
          path: .relnotes-source
      - uses: actions/setup-go@v6
        with:
          go-version-file: .relnotes-source/go.mod
          cache-dependency-path: .relnotes-source/go.sum
      - run: go install -C .relnotes-source ./cmd/relnotes
      - id: pages
        uses: actions/configure-pages@v5
      - run: relnotes build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          GITHUB_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v4
