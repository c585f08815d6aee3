version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - noctx
    - revive
    - rowserrcheck
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Messages to a terminal, and writes to buffers whose Flush is checked.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Sleep|After|Tick|New)
          msg: the core has no clock
        - pattern: ^rand\.(N$|Int|Uint|Float|Norm|Exp|Perm|Shuffle)
          msg: the core has no global randomness
        - pattern: ^fmt\.Print
          msg: the core does no I/O
    gocognit:
      min-complexity: 25
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      mode: restricted # comments only: strings hold Portuguese
    thelper:
      tb:
        name: false
  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^internal/(matrix|number|formula|parallel|lowrank|patches|ensemble|estimate|lab|photo)/
      - linters: [forbidigo]
        path: _test\.go$
      - linters: [errcheck]
        source: defer .*\.Close\(\) # of something only read from

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [matrizoculta]
