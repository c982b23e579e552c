# Builds the downloads. On a tag it also attaches them to a release, and publishes the browser app as a site.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  downloads:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build needs a glibc as new as its builder's, unless Zig links it against an older one.
          - { system: linux-x86_64, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, zig: true }
          - { system: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, zig: true }
          - { system: macos-x86_64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { system: macos-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { system: windows-x86_64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup update stable
      - run: python -m pip install 'maturin[zig]>=1.9.4,<2' ${{ matrix.zig && 'cargo-zigbuild' || '' }}
      - name: Build the wheel
        run: maturin build --release --locked --out dist ${{ matrix.zig && '--zig --compatibility manylinux2014' || '' }}
      - run: .github/check-install dist/*.whl
      - name: Build the program
        run: cargo ${{ matrix.zig && 'zigbuild' || 'build' }} --release --locked --target ${{ matrix.target }}${{ matrix.zig && '.2.17' || '' }}
        env:
          # A fresh Windows lacks the C runtime's library, so the program carries it.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - run: .github/pack-program target/${{ matrix.target }}/release ${{ matrix.system }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - name: Check that the tag, the crate and the committed app have one version
        if: github.ref_type == 'tag'
        run: |
          test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
          grep -qF "pegcount ${GITHUB_REF_NAME#v}, by web/build" web/pegcount.html
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: .ci/notices --check
      - run: python -m pip install 'maturin>=1.9.4,<2'
      - run: maturin sdist --out dist
      - run: .github/check-install dist/*.tar.gz
      - run: cp web/pegcount.html dist
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [downloads, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: mkdir _site && cp web/pegcount.html _site/index.html
      - uses: actions/upload-pages-artifact@v5
      - id: deploy
        uses: actions/deploy-pages@v5
