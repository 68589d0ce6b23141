# Runs the tests on macOS and Windows. Linux has .ci/run, which also installs the real clients.
name: systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: systems-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        # On Windows this is Git Bash, in which Claude Code runs hooks too.
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - name: Test
        run: go test -timeout 40m ./...
      - name: Install the guards, and put calls to them through the launcher
        if: ${{ !cancelled() }}
        run: |
          go install ./cmd/rba
          git init --quiet "$RUNNER_TEMP/my app"
          cd "$RUNNER_TEMP/my app"
          rba install guardrails
          rba try Bash "cd '$PWD' && rm -rf build"
          rba try PowerShell 'Remove-Item -Recurse -Force .\build'
          { rba try PowerShell 'Remove-Item -Recurse -Force ~' || true; } | grep 'deletes the home folder'
