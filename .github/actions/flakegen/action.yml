name: flakegen
description: Builds flakegen from this checkout and puts it on the PATH.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
        # Jobs that run upstream's code could poison a cache that jobs with a write token read.
        cache: false
    - run: go install ./cmd/flakegen
      shell: bash
