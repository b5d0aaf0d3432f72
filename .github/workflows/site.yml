# Publishes relnotes' own release notes, with its own action and the release that was just made.
name: Site

on:
  workflow_run: # This runs on the main branch, from which alone Pages deploys.
    workflows: [Release]
    types: [completed]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  deploy:
    if: github.event_name == 'workflow_dispatch' || github.event.workflow_run.conclusion == 'success'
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
      - uses: ./
        with:
          version: ${{ github.event.workflow_run.head_branch || 'latest' }}
          base-url: ${{ steps.pages.outputs.base_url }}
          args: CHANGELOG.md --strict
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v5
