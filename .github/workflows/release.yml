name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions: {}

concurrency: release

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      tag: ${{ steps.version.outputs.tag }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Read the version
        id: version
        run: |
          tag=v$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          if [[ $GITHUB_REF_TYPE == tag && $GITHUB_REF_NAME != "$tag" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml says $tag."
            exit 1
          fi
          echo "tag=$tag" >>"$GITHUB_OUTPUT"

  # AWS-LC, SQLite and zstd need only a C compiler, which every runner has. AWS-LC brings its assembled objects for
  # Windows, so NASM is not needed.
  build:
    name: ${{ matrix.name }}
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built in Debian 12, since a program needs a libc as new as the one it was built with.
          - { name: linux, runner: ubuntu-24.04, container: "rust:1.95-bookworm", forms: deb archive appimage }
          - { name: macos-apple-silicon, runner: macos-15, forms: dmg archive }
          - { name: macos-intel, runner: macos-15-intel, forms: dmg archive }
          - { name: windows, runner: windows-2025, forms: nsis archive }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 180
    permissions:
      contents: read
    steps:
      - name: Keep line endings as they are
        if: runner.os == 'Windows'
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Rust
        if: ${{ !matrix.container }}
        run: |
          rustup toolchain install 1.95 --profile minimal --no-self-update
          rustup default 1.95
      - name: Package
        env:
          FORMS: ${{ matrix.forms }}
        run: scripts/package "$FORMS"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist/*
          if-no-files-found: error
          compression-level: 0
          retention-days: 7

  # The only job that can write runs none of the project's code or its dependencies'.
  draft:
    needs: [version, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files to a draft release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ needs.version.outputs.tag }}
        run: |
          files=(*)
          sha256sum -- "${files[@]}" >SHA256SUMS
          case $(gh release view "$TAG" --json isDraft --jq .isDraft || true) in
            true) gh release edit "$TAG" --draft --target "$GITHUB_SHA" ;;
            false)
              echo "::error::$TAG is already published. Raise the version in Cargo.toml."
              exit 1
              ;;
            *)
              gh release create "$TAG" --draft --target "$GITHUB_SHA" --title "Footnote ${TAG#v}" \
                --notes "The installers are not signed. docs/install.md says how to open them."
              ;;
          esac
          gh release upload "$TAG" --clobber "${files[@]}" SHA256SUMS
