name: Release

on: workflow_dispatch

concurrency: release

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - run: |
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'
      # Installed first, so that no dependency's install script sees the token.
      - run: npx -y pnpm@12 install --frozen-lockfile
      - run: npx -y pnpm@12 release
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
