#!/usr/bin/env bash
# The action's first step: downloads a release's binary for this runner, checks it, and puts it on the PATH.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}

releases=$GITHUB_SERVER_URL/$RELNOTES_REPOSITORY/releases
case $RELNOTES_VERSION in
  latest) from=$releases/latest/download ;;
  v[0-9]*.*.* | [0-9]*.*.*) from=$releases/download/v${RELNOTES_VERSION#v} ;;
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

mkdir -p "$RUNNER_TEMP/relnotes"
cd "$RUNNER_TEMP/relnotes"
for name in checksums.txt "$archive"; do
  curl --fail --silent --show-error --location --retry 3 --output "$name" "$from/$name" ||
    fail "cannot download $from/$name"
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
