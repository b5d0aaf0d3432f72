# Copy this to .github/workflows/, put the account that relnotes is at and a release's tag
# in place of OWNER and VERSION, and set Pages to deploy from GitHub Actions.
name: Release notes

on:
  push:
    branches: [main]
  workflow_dispatch:
  schedule: # A new tag gives a release its date, but Pages deploys only from the main branch.
    - cron: "17 4 * * *"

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
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - id: pages
        uses: actions/configure-pages@v6
      - uses: OWNER/relnotes@VERSION
        with:
          base-url: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true # for .well-known
      - id: deploy
        uses: actions/deploy-pages@v5
