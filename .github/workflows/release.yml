# Keeps a pull request open that applies the pending changesets. Merging it tags each package whose version moved,
# and publishes it too if the repository has an NPM_TOKEN secret.
name: Release

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: write

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm run check:packages
      - uses: changesets/action@v1
        with:
          title: Version the packages
          commit: Version the packages
          publish: pnpm changeset ${{ secrets.NPM_TOKEN != '' && 'publish' || 'tag' }}
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
