# Copy to .github/workflows/gpgpu-bench.yml. It runs on Mesa's software drivers; for a real GPU,
# change `runs-on` to your own runner, drop `container`, and name its driver in DRIVER.
name: gpgpu-bench

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # A pattern that each device's name or driver must match, such as `radeonsi|RADV`. Without it, a
  # runner that has lost its GPU would pass on llvmpipe.
  DRIVER: llvmpipe

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - run: ./quickstart check --shard ${{ matrix.shard }}/4 --require-driver "$DRIVER" -o out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: check-${{ matrix.shard }}
          path: out

  # Fails if a shard failed or never reported, and leaves one failures.csv for them all.
  merge:
    if: ${{ !cancelled() }}
    needs: check
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: check-*
      - run: ./quickstart report check-*/results.json --gate -o out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: conformance
          path: out

  ab:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git, which checkout needs in order to keep history
        run: |
          command -v git && exit
          [ "$(id -u)" = 0 ] || sudo=sudo
          $sudo apt-get update
          $sudo apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
      - run: examples/ci/require-driver "$DRIVER"
      - name: Compare with the merge base
        env:
          TARGET: ${{ github.event.pull_request.base.sha }}
        run: |
          git config --global --add safe.directory '*'
          examples/ci/ab-merge-base "$TARGET" out
      - if: ${{ !cancelled() && hashFiles('out/comparison.md') != '' }}
        run: cat out/comparison.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: ab
          path: out

  history:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      contents: write
    steps:
      - name: Install git, which checkout needs in order to keep history
        run: |
          command -v git && exit
          [ "$(id -u)" = 0 ] || sudo=sudo
          $sudo apt-get update
          $sudo apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v7
      - run: examples/ci/require-driver "$DRIVER"
      - name: Add this commit to the history branch
        run: |
          git config --global --add safe.directory '*'
          examples/ci/record-history origin out
      - if: ${{ !cancelled() && hashFiles('out/history.md') != '' }}
        run: cat out/history.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: history
          path: out
