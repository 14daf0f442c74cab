name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # A test plays against the released firmware, which it takes from the history.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - name: Run .ci/run
        shell: bash -leo pipefail {0}
        run: bash .ci/run

  # Installing, playing and flashing, with no make. This job has not run yet: see docs/testing.md.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --require-hashes -r requirements.lock
      - run: python -m pip install --no-deps --no-build-isolation --editable .
      - run: halfseek play --seed 1 --record build/game.gif
      - run: python -m pytest tests/device tests/game tests/sim tests/test_any_computer.py
