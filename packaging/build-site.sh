#!/usr/bin/env bash
# The action's second step: fetches the history that a checkout lacks, and builds the site.
set -euo pipefail

# By default actions/checkout takes one commit and no tags, and dates come from tags.
if [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" = true ]; then
  git fetch --quiet --unshallow --tags --force ||
    echo "::warning::cannot fetch the history; set fetch-depth: 0 for actions/checkout"
fi

command=(relnotes build --out "$RELNOTES_OUT")
[ -z "$RELNOTES_BASE_URL" ] || command+=(--base-url "$RELNOTES_BASE_URL")
# The arguments are split at white space. relnotes expands globs itself.
set -o noglob
# shellcheck disable=SC2206
command+=($RELNOTES_ARGS)
"${command[@]}"
