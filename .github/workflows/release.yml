name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        # The oldest runners, since an executable needs a glibc as new as the one that it was built with.
        runner: [ubuntu-22.04, ubuntu-22.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/package dist
      - &try
        name: Check that the tag is this version's, and run the example from the tarball
        run: |
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          test "$("$RUNNER_TEMP/bin/drover" --version)" = "drover ${GITHUB_REF_NAME#v}"
          "$RUNNER_TEMP/bin/drover" playbook examples/hello/site.yml
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist
      - run: mkdir agents && cp target/release/build/drover-bundle-*/out/agent-* agents
      - uses: actions/upload-artifact@v4
        with:
          name: agents-${{ matrix.runner }}
          path: agents

  macos:
    needs: linux
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: agents-ubuntu-22.04
          path: agents
      - name: Embed the agents for Linux
        run: |
          mkdir -p ~/.local/share/drover/toolchains
          ls "$PWD"/agents/agent-* >~/.local/share/drover/toolchains/agents
      - run: scripts/package dist
      - *try
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist

  install:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: scripts/setup
      - run: cargo test --locked --package drover-tests --test ecosystem -- --ignored cargo_installs_from_git

  publish:
    needs: [linux, macos, install]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
