#!/usr/bin/env bash
# Installs Stockfish if it is missing, builds kibitzer and reviews a game.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
. scripts/setup.sh

cargo run --release --locked -- review fixtures/opera.pgn
