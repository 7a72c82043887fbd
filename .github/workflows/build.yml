name: Build the app

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", "constraints.txt", ".github/workflows/build.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where glibc is as new as its builder's, so this is not the latest.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxkbcommon-x11-0 libx11-xcb1
          libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
          libxcb-shape0 libxcb-sync1 libxcb-util1 libxcb-xfixes0
      - name: Build, and run flagboss selftest on the built app
        run: python packaging/run.py build
      - name: Run the selftest on the program that has no console
        if: runner.os == 'Windows'
        run: exit (Start-Process (Resolve-Path dist/*/Flagboss.exe).Path selftest -Wait -PassThru).ExitCode
      - uses: actions/upload-artifact@v4
        with:
          name: flagboss-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error
