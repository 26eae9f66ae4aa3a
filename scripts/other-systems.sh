#!/usr/bin/env bash
# From Debian: lints the release workflow and the code for Windows and macOS, and runs the Windows tests under Wine.
# Further arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
. scripts/setup.sh

need shellcheck socat wine /usr/lib/wine/wine64:wine64
need_python scripts/requirements.txt
windows=x86_64-pc-windows-gnullvm
tools="$build/tools"
PATH="$PATH:$tools/bin"

# The standard library is built from its source, which serves any target.
sources="$(rustc --print sysroot)/lib/rustlib/src"
if has micromamba; then
  release="$(rustc -vV | sed -n 's/^release: //p')"
  [ -x "$tools/bin/actionlint" ] || micromamba create -qy -p "$tools" -c conda-forge actionlint "rust-src=$release"
  [ -d "$sources" ] || cp -R "$tools/lib/rustlib/src" "$sources"
elif has actionlint; then
  rustup component add rust-src
else
  echo "This needs actionlint, or micromamba to install it with." >&2
  exit 1
fi
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind CARGO_TARGET_DIR="$build/other-systems"

actionlint

# Apple's SDK runs on Apple's machines only. Without it nothing can be linked, and mimalloc's C cannot be compiled.
cargo-zigbuild clippy --locked --all-targets --all-features --target aarch64-apple-darwin \
  --config 'target.aarch64-apple-darwin.mimalloc.rustc-link-lib=[]' -- -D warnings
cargo-zigbuild clippy --locked --all-targets --all-features --target $windows -- -D warnings
cargo-zigbuild zigbuild --locked --examples --target $windows

export WINEPREFIX="$build/wine" WINEDEBUG=-all WINEPATH='C:\engine'
mkdir -p "$WINEPREFIX/drive_c/engine"
cp "$CARGO_TARGET_DIR/$windows/debug/examples/relay-engine.exe" "$WINEPREFIX/drive_c/engine/stockfish.exe"
python3 -m ziglang cc -target x86_64-windows-gnu -shared -Wall -Werror tests/wine/bcryptprimitives.c \
  -o "$WINEPREFIX/drive_c/engine/bcryptprimitives.dll"
RELAY_PORT="$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')"
export RELAY_PORT
socat -lf /dev/null "TCP-LISTEN:$RELAY_PORT,bind=127.0.0.1,fork,nodelay,backlog=100" EXEC:stockfish &
# A program that is killed while it starts can leave a part of Wine running for ever, so ours is ended, not waited for.
# shellcheck disable=SC2064 # The id is wanted as it is now.
trap "kill $!; wineserver --kill || true" EXIT
wineboot --init 2>/dev/null
export CARGO_TARGET_X86_64_PC_WINDOWS_GNULLVM_RUNNER='timeout --kill-after=10 15m wine'
cargo-zigbuild test --locked --target $windows --tests "$@"
