name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init --shm-size=1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/run

  build:
    needs: test
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # A Linux build runs only where glibc is as new as its builder's, so it is made on an older system.
          - os: ubuntu-latest
            container: python:3.11-bookworm
            screen: xvfb-run --auto-servernum
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Install the libraries that Qt needs, and a screen
        if: runner.os == 'Linux'
        run: >
          apt-get update && apt-get install -y --no-install-recommends
          libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxkbcommon-x11-0 libx11-xcb1
          libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0
          libxcb-shape0 libxcb-sync1 libxcb-util1 libxcb-xfixes0 xauth xvfb
      - name: Build the app and try it, with a real window
        run: ${{ matrix.screen }} python packaging/run.py build --window
      - name: Run the selftest on the program that has no console
        if: runner.os == 'Windows'
        run: exit (Start-Process (Resolve-Path dist/*/Flagboss.exe).Path selftest -Wait -PassThru).ExitCode
      - uses: actions/upload-artifact@v6
        with:
          name: flagboss-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error
