version: 2
project_name: rba

before:
  hooks:
    - sh -c 'mkdir -p dist/completions && for shell in bash zsh fish powershell; do go run ./cmd/rba completion $shell > dist/completions/rba.$shell; done'

# rba build writes dist/plugins and rba catalog dist/site; --clean must not take those along.
dist: dist/release

builds:
  - main: ./cmd/rba
    env: [CGO_ENABLED=0]
    goos: [darwin, linux, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"
    hooks:
      post: go run ./internal/npm {{.Version}} {{.Os}}/{{.Arch}} "{{.Path}}" dist/release/npm

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - src: dist/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{.Version}}-snapshot.{{.ShortCommit}}"

changelog:
  disable: true
