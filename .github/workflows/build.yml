# Tests each commit on three systems. A tag such as v1.2.0 also makes a release, with a binary for each.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always
  # The oldest Rust that Cargo.toml promises.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast

  package:
    name: Package for ${{ matrix.target }}
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # A Linux binary needs a C library as new as the one it was built with, so an old system builds it.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      NAME: boxwright-${{ github.ref_name }}-${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: See that it runs, and pack it
        run: |
          "target/$TARGET/release/boxwright" check .
          mkdir "$NAME" packed
          cp README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
              cp "target/$TARGET/release/boxwright.exe" "$NAME"
              7z a "packed/$NAME.zip" "$NAME"
          else
              cp "target/$TARGET/release/boxwright" "$NAME"
              tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packed/*
          if-no-files-found: error

  release:
    name: Release
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packed
          merge-multiple: true
      - name: Attach the binaries to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber packed/*
