# Copy to .github/workflows/release.yml. Pushing the tag vVERSION, with the version of meson.build,
# publishes the portable bundles on a release. Started by hand, it only builds and tries them.
name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    # The bundles take their libraries from here, and so their oldest glibc.
    container: debian:12
    steps:
      - name: Install git, and upgrade to the libraries whose source the mirror still has
        run: |
          sed -i 's/^Types: deb$/& deb-src/' /etc/apt/sources.list.d/debian.sources
          apt-get update
          apt-get upgrade -y
          apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
      - name: Check that the tag names this version
        if: github.event_name == 'push'
        run: >-
          grep -F "version: '${GITHUB_REF_NAME#v}'," meson.build
      - name: Build the bundles
        run: |
          mkdir release
          for machine in x86_64 aarch64; do
            bundle=$(packaging/bundle "$machine")
            cp "$bundle" release
          done
      - name: Add their libraries' source, as the LGPL asks, and the checksums
        run: |
          mkdir library-sources
          tail -qn +2 build-bundle-*/gpgpu-bench-*/licences/index.tsv | cut -f3 | tr ' ' = | sort -u |
            (cd library-sources && xargs apt-get source --download-only)
          tar -cf release/library-sources.tar library-sources
          cd release
          sha256sum -- * > SHA256SUMS
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release

  # On another distribution than built them, and on a real processor of each kind.
  try:
    needs: build
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - name: Install Mesa's software drivers
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libegl1 libgl1-mesa-dri mesa-vulkan-drivers
      - name: Run the quick conformance level
        run: |
          sha256sum --check SHA256SUMS
          mkdir bundle
          tar -C bundle --strip-components=1 -xf gpgpu-bench-*-"$(uname -m)".tar.gz
          bundle/gpgpu-bench check --level quick -o out

  publish:
    if: github.event_name == 'push'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
