# Checks every change. From the default branch it also publishes the catalog's site to GitHub
# Pages, and its compiled entries to the branch "marketplace".
name: catalog

on:
  push:
    branches-ignore: [marketplace]
  pull_request:

env:
  # Where to get rba: a git URL, with #tag to pin a release. Write it here, or set the
  # repository variable of the same name.
  RBA_SOURCE: ${{ vars.RBA_SOURCE }}

permissions:
  contents: read

concurrency:
  group: catalog-${{ github.ref }}

jobs:
  # Only this job runs the hooks, and it has no right to write.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    outputs:
      publish: ${{ steps.build.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - name: Install rba
        run: |
          : "${RBA_SOURCE:?set it to the git URL of rba, at the top of this workflow}"
          ref=HEAD
          case $RBA_SOURCE in *'#'*) ref=${RBA_SOURCE##*#} ;; esac
          git init --quiet "$RUNNER_TEMP/rba"
          cd "$RUNNER_TEMP/rba"
          git fetch --quiet --depth 1 "${RBA_SOURCE%#*}" "$ref"
          git checkout --quiet FETCH_HEAD
          go install ./cmd/rba
      - name: Validate
        run: rba validate --run --format github
      - name: Build the site and the marketplace
        id: build
        if: >-
          github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
          && hashFiles('hooks/*/hooks.json', 'plugins/*/.claude-plugin/plugin.json') != ''
        run: |
          rba catalog --run --out "$RUNNER_TEMP/site"
          rba build --platforms all --out "$RUNNER_TEMP/marketplace"
          # An artifact would lose the executable bits.
          tar -C "$RUNNER_TEMP/marketplace" -cf "$RUNNER_TEMP/marketplace.tar" .
      - if: steps.build.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - if: steps.build.outcome == 'success'
        uses: actions/upload-artifact@v7
        with:
          name: marketplace
          path: ${{ runner.temp }}/marketplace.tar

  site:
    needs: check
    if: needs.check.outputs.publish == 'true'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  marketplace:
    needs: check
    if: needs.check.outputs.publish == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: marketplace
          path: ${{ runner.temp }}
      # The branch keeps its history, because projects' locks name its commits.
      - name: Commit to the marketplace branch
        run: |
          if git fetch --quiet --depth 1 origin marketplace; then
            git switch --quiet --create marketplace FETCH_HEAD
            git rm -r --quiet .
          else
            git switch --quiet --orphan marketplace
          fi
          tar -xf "$RUNNER_TEMP/marketplace.tar"
          git add --all --force
          git diff --cached --quiet && exit 0
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message "Build $GITHUB_SHA"
          git push --quiet origin marketplace
