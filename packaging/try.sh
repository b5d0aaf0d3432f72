#!/usr/bin/env bash
# Builds this Linux machine's packages, installs each outside the checkout, and builds a site with it and no Go on PATH.
# Usage: packaging/try.sh [REPOSITORY]   The site is that of REPOSITORY, by default of this checkout's own history.
# It needs GoReleaser, dpkg, npm and Python, and publishes nothing.
set -euo pipefail
repository=$(realpath "${1:-$(dirname "$0")/..}")
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

arch=$(go env GOARCH)
sed "s/^    targets: .*/    targets: [linux_$arch]/" .goreleaser.yaml >"$work/goreleaser.yaml"
goreleaser release --snapshot --clean --config "$work/goreleaser.yaml"
version=$(node -p 'require("./dist/metadata.json").version')

mkdir "$work/files" "$work/archive" "$work/npm" "$work/path"
cp dist/relnotes_*.{tar.gz,deb} dist/checksums.txt build/packages/* "$work/files"
cd "$work"
(cd files && sha256sum --check --quiet checksums.txt)

tar -xzf "files/relnotes_linux_$arch.tar.gz" -C archive
mkdir -p deb/var/lib/dpkg
dpkg --root="$work/deb" --log=/dev/null --force-not-root --install "files/relnotes_linux_$arch.deb"
npm install --prefix npm --offline --ignore-scripts --no-audit --no-fund "$work"/files/*.tgz
python3 -m venv python
python/bin/pip install --quiet --no-index files/*.whl

for notices in archive deb/usr/share/doc/relnotes npm/node_modules/relnotes-linux-* python/lib/*/*/relnotes-*/licenses; do
  cmp "$checkout/build/NOTICES.txt" "$notices/NOTICES.txt"
done
ln -s "$(command -v git)" "$(node -p process.execPath)" path
for program in archive/relnotes deb/usr/bin/relnotes npm/node_modules/.bin/relnotes python/bin/relnotes; do
  echo "== $program"
  test "$(PATH=$work/path "$program" version)" = "relnotes $version"
  rm -rf site
  (cd "$repository" && PATH=$work/path "$work/$program" build --out "$work/site")
  test -s site/index.html
done
