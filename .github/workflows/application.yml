name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  PYTHON_VERSION: "3.11"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
          cache: pip
      - name: Install Pyodide, for the playable page's tests
        run: npm ci --no-audit --no-fund
      - run: python run.py test

  application:
    strategy:
      fail-fast: false
      matrix:
        # An application runs on the system that built it, and on later ones.
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
          cache: pip
      - name: Build it, and do the main job with it
        if: runner.os != 'Linux'
        run: python run.py app --check
      - name: Build it, and do the main job with it on a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --no-install-recommends xvfb xauth xdotool libcups2
          xvfb-run --server-args="-screen 0 1600x1000x24" python run.py app --check
      - uses: actions/upload-artifact@v6
        with:
          name: Hexwright-${{ runner.os }}-${{ runner.arch }}
          path: dist/*.zip
          compression-level: 0
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: screenshots-${{ runner.os }}-${{ runner.arch }}
          path: dist/screenshots
          if-no-files-found: ignore
