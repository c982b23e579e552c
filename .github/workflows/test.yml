# Runs the tests on each system that has a download, and all of .ci/run on Linux.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo test --locked

  everything:
    runs-on: ubuntu-24.04
    env:
      # The runner has both browsers. Ubuntu's own packages of them are snaps.
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: .ci/run
