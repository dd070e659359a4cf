name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    # Pinned, since a newer runner renames packages and a newer Rust adds lints.
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: 1.96.0
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --component clippy,rustfmt --target wasm32-unknown-unknown
      - uses: actions/cache@v6
        with:
          path: ~/.cache/holdout
          key: tools-${{ hashFiles('Cargo.lock', 'scripts/lib/tools.sh') }}
      # The scripts take Trunk and Binaryen from conda-forge, which is quicker than building them.
      - uses: mamba-org/setup-micromamba@v3
      # The tests build dist/, so only a site that has passed them is published.
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: single-file
          path: dist/holdout.html

  pages:
    if: github.event_name != 'release'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: single-file
      - run: gh release upload "$TAG" holdout.html --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
