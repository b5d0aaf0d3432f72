#!/usr/bin/env bash
# The action's second step: fetches the history that a checkout lacks, and builds the site.
set -euo pipefail

checkout=$PWD
while [ ! -e "$checkout/.git" ] && [ "$checkout" != "$(dirname "$checkout")" ]; do
  checkout=$(dirname "$checkout")
done

fetch() {
  git fetch --quiet --tags --force "$@" ||
    echo "::warning::cannot fetch the history and the tags; use actions/checkout@v7 with fetch-depth: 0"
}

if [ -e "$checkout/.git" ]; then
  # In a container job the checkout belongs to another user, and Git refuses it. The workflow's own is safe to read.
  if [[ $checkout/ == "$GITHUB_WORKSPACE"/* ]] && ! git rev-parse --git-dir >/dev/null 2>&1; then
    git config --global --add safe.directory "$checkout"
  fi
  is_shallow=$(git rev-parse --is-shallow-repository)
  if [ "$is_shallow" = true ]; then
    # By default actions/checkout takes one commit and no tags, and dates come from tags.
    fetch --unshallow
  elif [ "${GITHUB_REF_TYPE:-}" = tag ]; then
    # Before v6.0.2, actions/checkout drops the message and the date of the tag that started the run.
    fetch
  fi
fi

command=(relnotes build --out "$RELNOTES_OUT")
[ -z "$RELNOTES_BASE_URL" ] || command+=(--base-url "$RELNOTES_BASE_URL")
# The arguments are split at white space. relnotes expands globs itself.
set -o noglob
# shellcheck disable=SC2206
command+=($RELNOTES_ARGS)
"${command[@]}"
