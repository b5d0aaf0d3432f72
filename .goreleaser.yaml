# How a release is built. CONTRIBUTING.md says how to make one, and packaging/try.sh tries this without publishing.
version: 2
project_name: relnotes

before:
  hooks:
    - rm -rf build
    - go build -o build/packaging ./packaging
    - build/packaging notices build
    - build/packaging launcher build {{ .Version }}
    - packaging/completions.sh build/completions

builds:
  - main: ./cmd/relnotes
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X relnotes/internal/cli.releaseVersion={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: build/packaging wrap build {{ .Version }} {{ .Os }}_{{ .Arch }} "{{ .Path }}"

# The names hold no version, so that releases/latest/download/NAME is a lasting address.
archives:
  - name_template: "relnotes_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - { src: build/NOTICES.txt, strip_parent: true }
      - { src: build/completions/*, dst: completions }

nfpms:
  - file_name_template: "relnotes_{{ .Os }}_{{ .Arch }}"
    formats: [deb]
    description: Turn changelogs into a site to browse, link into, search and compare
    maintainer: The relnotes maintainers
    license: Apache-2.0
    section: devel
    recommends: [git, ca-certificates]
    contents:
      - { src: LICENSE, dst: /usr/share/doc/relnotes/copyright }
      - { src: build/NOTICES.txt, dst: /usr/share/doc/relnotes/NOTICES.txt }
      - { src: build/completions/relnotes.bash, dst: /usr/share/bash-completion/completions/relnotes }
      - { src: build/completions/relnotes.zsh, dst: /usr/share/zsh/vendor-completions/_relnotes }
      - { src: build/completions/relnotes.fish, dst: /usr/share/fish/vendor_completions.d/relnotes.fish }

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: build/packages/*

snapshot:
  version_template: "{{ incpatch .Version }}-dev.0"

release:
  prerelease: auto
  extra_files:
    - glob: build/packages/*
