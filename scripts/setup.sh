# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and says so first.

PATH="$PATH:$HOME/.cargo/bin:/usr/games:/opt/homebrew/bin:/usr/local/bin"

build="${CARGO_TARGET_DIR:-$PWD/target}"

has() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs the package of each missing program. Write PROGRAM:PACKAGE where the names differ.
need() {
  local wanted packages=()
  for wanted in "$@"; do
    has "${wanted%%:*}" || packages+=("${wanted##*:}")
  done
  [ ${#packages[@]} -gt 0 ] || return 0
  echo "Missing: ${packages[*]}. Installing with the system's package manager." >&2
  if has apt-get; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
  elif has dnf; then
    as_root dnf install -y "${packages[@]}"
  elif has brew; then
    brew install "${packages[@]}"
  else
    echo "None of apt-get, dnf and brew is here. Install ${packages[*]} and run this again." >&2
    return 1
  fi
}

# Enters a Python environment in the build folder, with the packages of this file.
need_python() {
  local venv="$build/venv"
  python3 -c 'import ensurepip' 2>/dev/null || need python3-venv
  [ -d "$venv" ] || python3 -m venv "$venv"
  export VIRTUAL_ENV="$venv" PATH="$venv/bin:$PATH"
  pip install --quiet --disable-pip-version-check --requirement "$1"
}

if ! has cargo; then
  echo "kibitzer is built with Rust 1.95 or later. Install it from https://rustup.rs and run this again." >&2
  exit 1
fi
# Debian's gcc comes without the C library's headers.
if has apt-get; then need cc:build-essential stockfish; else need cc:gcc stockfish; fi
