name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # A library's new release can break an install without any push.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - name: Install the X11 libraries that the bundle carries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - name: Check and test
        run: bash .ci/run
      - name: Build the bundle
        run: python -m uv run --group bundle pyinstaller --noconfirm resources/packaging/gaussieve.spec
      - name: Run the bundle
        run: |
          dist/Gaussieve/gaussieve sample --example imbalanced -o sample.csv
          dist/Gaussieve/gaussieve check --example imbalanced
      - name: Pack it, keeping links and permissions
        run: tar -czf "Gaussieve-${RUNNER_OS}.tar.gz" -C dist .
      - uses: actions/upload-artifact@v6
        with:
          name: Gaussieve-${{ runner.os }}
          path: Gaussieve-*.tar.gz
