version: 2
project_name: matriz-oculta

builds:
  - main: ./cmd/matriz-oculta
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*, static/datastar/LICENSE.txt, static/fonts/*-LICENSE.txt]

changelog:
  disable: true
