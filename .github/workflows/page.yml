# Publishes the one-file page with each release: as a file of that release, and as the repository's site.
name: Publish the page

on:
  release:
    types: [released]

permissions: {}

concurrency: page

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python run.py --page
      - run: python run.py --test tests/browser/page
      - uses: actions/upload-artifact@v4
        with:
          name: chevet
          path: dist/chevet.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  attach:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: chevet
      - run: gh release upload "$TAG" chevet.html --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
