# Builds the three desktop binaries and the site. A tag such as v0.2.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the binary runs with an older C library too.
          - { os: ubuntu-22.04, name: linux-x86_64, archive: tar.gz }
          - { os: windows-latest, name: windows-x86_64, archive: zip, suffix: .exe }
          - { os: macos-latest, name: macos-arm64, archive: tar.gz }
    runs-on: ${{ matrix.os }}
    env:
      NAME: scrywell-${{ matrix.name }}
      BINARY: scrywell${{ matrix.suffix }}
    steps:
      # The rules are built into the binary, and replays hold a checksum of their text.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
      - name: Check that it runs, and plays a recorded game as Linux does
        run: |
          "target/release/$BINARY" check
          unzip -q tests/data/base-1.zip -d target/base-1
          "target/release/$BINARY" replay tests/data/games/careful-knight-5.ron --verify --assets target/base-1
      - name: Gather
        run: |
          mkdir "$NAME"
          cp -r "target/release/$BINARY" README.md CHANGELOG.md LICENSE-* docs "$NAME"
      - if: matrix.archive == 'zip'
        run: 7z a "$NAME.zip" "$NAME"
      - if: matrix.archive == 'tar.gz'
        run: tar czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.${{ matrix.archive }}
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: cargo web --out scrywell-site
      - run: zip -r scrywell-site.zip scrywell-site
      - uses: actions/upload-artifact@v4
        with:
          name: scrywell-site
          path: scrywell-site.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [desktop, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Scrywell $GITHUB_REF_NAME" --notes "See CHANGELOG.md." scrywell-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
