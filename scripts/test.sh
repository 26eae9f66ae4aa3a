#!/usr/bin/env bash
# Installs what the checks need, then runs every linter and test.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
. scripts/setup.sh

need shellcheck npm
[ -n "${KIBITZER_CHROMIUM:-}" ] || has chromium-browser || need chromium
skipped=()
if has apt-get; then need pgn-extract ethereal-chess toga2; else skipped+=(debian_); fi
[ -n "${KIBITZER_CORPUS:-}" ] || skipped+=(corpus_)
npm ci --no-audit --no-fund

shellcheck scripts/*.sh .ci/run
npm run lint
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
options=(--include-ignored)
for prefix in ${skipped[@]+"${skipped[@]}"}; do
  echo "Skipping the tests named $prefix*: they need KIBITZER_CORPUS or Debian's packages." >&2
  options+=(--skip "::$prefix")
done
cargo test --locked -- "${options[@]}"
KIBITZER_BIN="${CARGO_TARGET_DIR:-$PWD/target}/debug/kibitzer" npm test
