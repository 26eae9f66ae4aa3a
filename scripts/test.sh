#!/usr/bin/env bash
# Installs what the checks need, then runs every linter and test.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
. scripts/setup.sh

need shellcheck npm
[ -n "${KIBITZER_CHROMIUM:-}" ] || has chromium-browser || need chromium
# Other systems do not package these; the tests that use them say that they skip.
if has apt-get; then need pgn-extract ethereal-chess toga2; fi
npm ci --no-audit --no-fund

shellcheck scripts/*.sh .ci/run
npm run lint
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
cargo test --locked
KIBITZER_BIN="${CARGO_TARGET_DIR:-$PWD/target}/debug/kibitzer" npm test
