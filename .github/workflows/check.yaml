# All tiers but Fluentd's. .ci/run has everything.
name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci --ignore-scripts
      - run: npx prettier --check .
      - run: npm run typecheck
      - run: scripts/lint.sh ts
      - run: npm test -- unit
      # The comparison with kubectl runs in a user namespace, which Ubuntu otherwise allows only to root.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test -- package

  cluster:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci --ignore-scripts
      - run: sudo modprobe br_netfilter
      # The node needs root. The tests include the demo's story.
      - run: sudo env "PATH=$PATH" CI=true npm test -- cluster
