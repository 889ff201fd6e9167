# On a tag such as v0.1.0: builds the release, attaches it to the tag, and publishes the site. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: ./dev release web
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist }
      - uses: actions/upload-artifact@v4
        with: { name: release-web, path: release }
      - uses: actions/upload-pages-artifact@v4
        with: { path: dist }

  command-line:
    needs: web
    strategy:
      matrix:
        # The older Ubuntu links an older glibc, so its binary runs on more systems.
        os: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { name: dist, path: dist }
      - run: ./dev release cli
      - uses: actions/upload-artifact@v4
        with: { name: "release-${{ matrix.os }}", path: release }

  attach:
    needs: command-line
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { pattern: release-*, merge-multiple: true, path: release }
      - run: ./dev release checksums
      - run: ./dev release notes | gh release create "$GITHUB_REF_NAME" release/* --verify-tag --notes-file -
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: attach
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
