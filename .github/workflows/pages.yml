# Publishes the site. In the repository's settings, set Pages' source to "GitHub Actions" first.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make setup
      - name: Download MicroPython, for each board's UF2 file
        run: |
          .venv/bin/halfseek uf2 --out build/halfseek.uf2
          echo "MICROPYTHON_UF2=$(ls ~/.cache/halfseek/RPI_PICO-*.uf2)" >> "$GITHUB_ENV"
      - run: make web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/web

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
