#!/usr/bin/env bash
# The action's first step: downloads a release's binary for this runner, checks it, and puts it on the PATH.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}

case $RELNOTES_VERSION in
  latest) page=latest/download record=latest ;;
  v[0-9]*.*.* | [0-9]*.*.*) page=download/v${RELNOTES_VERSION#v} record=tags/v${RELNOTES_VERSION#v} ;;
  *) fail "'$RELNOTES_VERSION' names no release of relnotes; set the input 'version' to one such as v1.2.3" ;;
esac
case $RUNNER_ARCH in
  X64) arch=amd64 ;;
  ARM64) arch=arm64 ;;
  *) fail "relnotes is not released for $RUNNER_ARCH" ;;
esac
case $RUNNER_OS in
  Linux) archive=relnotes_linux_$arch.tar.gz ;;
  macOS) archive=relnotes_darwin_$arch.tar.gz ;;
  Windows) archive=relnotes_windows_$arch.zip ;;
  *) fail "relnotes is not released for $RUNNER_OS" ;;
esac

get() { curl --fail --silent --show-error --location --retry 3 "$@"; }

# Only the API gives a private repository's files. The token stays out of the list of processes,
# and curl does not pass it on to the host that a download is redirected to.
get_from_api() {
  echo "Authorization: Bearer $RELNOTES_TOKEN" |
    get --header @- --header "Accept: $1" "$GITHUB_API_URL/repos/$RELNOTES_REPOSITORY/releases/$2"
}

# Prints the id of a release's file, which is in the last such address before its name. A container may have no jq.
id_of() {
  get_from_api application/vnd.github+json "$record" |
    grep -oE '/releases/assets/[0-9]+|"name": *"[^"]*"' |
    awk -F '[/"]' -v name="$1" '$3 == "assets" { id = $4 } $2 == "name" && $4 == name && id { print id }'
}

server=${RELNOTES_SERVER_URL%/}
download() {
  if [ "$server" = "$GITHUB_SERVER_URL" ] && [ -n "$RELNOTES_TOKEN" ]; then
    id=$(id_of "$1") && [ -n "$id" ] && get_from_api application/octet-stream "assets/$id" >"$1"
  else
    get --output "$1" "$server/$RELNOTES_REPOSITORY/releases/$page/$1"
  fi
}

mkdir -p "$RUNNER_TEMP/relnotes"
cd "$RUNNER_TEMP/relnotes"
for name in checksums.txt "$archive"; do
  download "$name" ||
    fail "cannot download $name of $RELNOTES_VERSION from $server/$RELNOTES_REPOSITORY; set the input 'token' to one \
that can read that repository, or 'server-url' to the server that has its releases"
done

sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)
wanted=$(awk -v name="$archive" '$2 == name { print $1 }' checksums.txt)
got=$("${sha256[@]}" <"$archive" | awk '{ print $1 }')
[ "$got" = "$wanted" ] || fail "$archive has the checksum $got, but checksums.txt gives '$wanted'"

case $archive in
  *.zip) unzip -q -o "$archive" ;;
  *) tar -xzf "$archive" ;;
esac
echo "$RUNNER_TEMP/relnotes" >>"$GITHUB_PATH"
