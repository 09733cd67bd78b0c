name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # Named, so that a network fault fails the job and does not fall back to the old runtime.
  ROUSE_ROUTE: standard
  DENO_VERSION: 2.9.6

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - name: Install the shells and allow network namespaces
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes zsh fish strace
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Make a second drive
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          "create vdisk file=$env:RUNNER_TEMP\second.vhdx maximum=256 type=expandable", "attach vdisk",
            "create partition primary", "format fs=ntfs quick", "assign letter=R" | diskpart
          if (-not (Test-Path R:\)) { throw "There is no drive R:" }
          "ROUSE_TEST_SECOND_DRIVE=R:\" >> $env:GITHUB_ENV
      - run: ./scripts/check
      - run: ./scripts/test
      - name: Use the built executable
        run: |
          rouse=$PWD/dist/rouse
          export HOME=$RUNNER_TEMP/home USERPROFILE=$RUNNER_TEMP/home
          git init --quiet "$HOME/project"
          cd "$HOME/project"
          echo "Keep commits small." >AGENTS.md
          "$rouse" demo
          "$rouse" install claude-code
          "$rouse" doctor
      - run: ./scripts/bench speed --runs 20

  hosts:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - uses: mamba-org/setup-micromamba@v2
      - name: Allow network namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./scripts/test --hosts
        env:
          ROUSE_ALL_HOST_TESTS: "1"

  publish:
    if: github.ref_type == 'tag'
    needs: [test, hosts]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ env.DENO_VERSION }}
      - run: ./scripts/release --all
      - name: Check that the tag names this version
        run: |
          version=$(cat dist/release/VERSION)
          [ "$GITHUB_REF_NAME" = "v$version" ] || { echo "::error::src/platform/version.ts says $version"; exit 1; }
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
