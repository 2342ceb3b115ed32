name: Release

on:
  push:
    tags: ["v*"]
  # Builds and checks all, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Each is built on its own system, where its bench can run.
  archive:
    strategy:
      matrix:
        include:
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: windows-11-arm, target: aarch64-pc-windows-msvc }
          - { system: macos-15-intel, target: x86_64-apple-darwin }
          - { system: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - run: scripts/archive ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/downloads/

  # For x86-64 Linux and WebAssembly.
  downloads:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
          components: clippy
      - run: npm install --global binaryen
      - run: scripts/downloads
      - run: cp target/wasm/ambidex-* target/downloads/
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: target/downloads/

  publish:
    if: github.ref_type == 'tag'
    needs: [archive, downloads]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/downloads
          merge-multiple: true
      - run: scripts/publish "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
