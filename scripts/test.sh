#!/usr/bin/env bash
# Installs what the checks need, then runs every linter and test.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
. scripts/setup.sh

need shellcheck npm
[ -n "${KIBITZER_CHROMIUM:-}" ] || has chromium-browser || need chromium
[ -n "${KIBITZER_FIREFOX:-}" ] || has firefox-esr || if has apt-get; then need firefox:firefox-esr; else need firefox; fi
skipped=()
if has apt-get; then need pgn-extract ethereal-chess toga2; else skipped+=(debian_); fi
[ -n "${KIBITZER_CORPUS:-}" ] || skipped+=(corpus_)
unshare --mount --map-root-user true 2>/dev/null || skipped+=(namespace_)
need_python python/requirements.txt
npm ci --no-audit --no-fund

shellcheck scripts/*.sh .ci/run
npm run lint
ruff format --check
ruff check
mypy
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --all-features -- -D warnings
options=(--include-ignored)
for prefix in ${skipped[@]+"${skipped[@]}"}; do
  echo "Skipping the tests named $prefix*: they need KIBITZER_CORPUS, Debian's packages or Linux's namespaces." >&2
  options+=(--skip "::$prefix")
done
cargo test --locked -- "${options[@]}"
maturin develop
python -m mypy.stubtest kibitzer._native
pytest
export KIBITZER_BIN="$build/debug/kibitzer"
npm test
firefox="${KIBITZER_FIREFOX:-$(command -v firefox || command -v firefox-esr)}"
if [ "$("$firefox" --version | sed -E 's/[^0-9]*([0-9]+).*/\1/')" -lt 153 ]; then
  echo "Skipping Firefox's repeat of the browser tests: Playwright needs a newer one, such as 153." >&2
  exit 0
fi
# Firefox repeats those that lean most on the browser: layout, focus, history and storage.
KIBITZER_BROWSER=firefox node --test --test-concurrency=1 \
  --test-name-pattern='share the screen|keyboard alone|Back, reload|loses the progress' \
  tests/browser/{batch,game,practice}.test.js
