name: Pull request
# The checkout is the merge of the pull request, so HEAD^1 is the branch that it goes into.
on: pull_request
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      matrix: ${{ steps.plan.outputs.matrix }}
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 2, persist-credentials: false}
      - uses: ./.github/actions/flakegen
      - run: flakegen validate && flakegen generate --check && flakegen audit
      - id: plan
        run: |
          matrix=$(flakegen matrix --changed HEAD^1)
          echo "matrix=$matrix" >>"$GITHUB_OUTPUT"

  build:
    needs: plan
    if: fromJSON(needs.plan.outputs.matrix).include[0]
    name: build ${{ matrix.shard }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v5
        with: {fetch-depth: 2, persist-credentials: false}
      - uses: ./.github/actions/flakegen
      - run: flakegen build --changed HEAD^1 --shard "$SHARD" --allow-unchecked --reporter junit --output junit.xml --summary "$GITHUB_STEP_SUMMARY"
        env:
          SHARD: ${{ matrix.shard }}
      - run: xargs flakegen smoke --probe --allow-unchecked <<<"$FLAKES"
        env:
          FLAKES: ${{ join(matrix.flakes, ' ') }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: results-${{ strategy.job-index }}
          path: |
            junit.xml
            ~/.cache/flakegen/logs
          include-hidden-files: true

  # One name for branch protection to require, however many shards there are.
  flakes:
    needs: [plan, build]
    if: always()
    runs-on: ubuntu-24.04
    permissions: {}
    steps:
      - if: contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')
        run: exit 1
