# All that .ci/run checks without ../shared, through the same scripts.
name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
env:
  CARGO_INCREMENTAL: 0
jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        command:
          - .ci/lint
          - cargo xtask codegen --check && cargo test --workspace
          - cargo test --workspace --test suite -- --ignored transport::tls
          - .ci/oldest
          - .ci/install
          - .ci/promises
    steps:
      - uses: actions/checkout@v5
        with:
          # .ci/promises takes the last release from the history.
          fetch-depth: 0
      - run: ${{ matrix.command }}
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: --channel conda-forge actionlint cargo-deny shellcheck
      - run: micromamba run --name tools .ci/audit
        shell: bash -el {0}
