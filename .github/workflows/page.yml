# Makes a release of each version's tag, with the one-file page in it, and publishes that page as the site.
name: Publish the page

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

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
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq webkit2gtk-driver xvfb xauth
      - run: python run.py --page
      - run: python run.py --test tests/browser/page
      - uses: actions/upload-artifact@v7
        with:
          name: chevet
          path: dist/chevet.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: chevet
      # In one command: an immutable release takes no file once it is published.
      - run: gh release create "$TAG" chevet.html --verify-tag --title "Chevet $TAG" --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}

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
        uses: actions/deploy-pages@v5
