# Copy to .github/workflows/pages.yml, and set Settings > Pages > Source to "GitHub Actions". It
# publishes the page over HTTPS, so that any phone or computer can run it, WebGPU included.
name: pages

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
    container: debian:12
    steps:
      - name: Install git, so that results name their commit
        run: |
          apt-get update
          apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
      - run: ./quickstart web --build-only
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build-web/site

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
        uses: actions/deploy-pages@v5
