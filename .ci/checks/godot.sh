#!/bin/bash
# Lints the Godot add-on, builds it into a copy of the demo, and tests it there without a window.
# GODOT names the engine's binary. Without it, Debian's is unpacked into the build folder.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tools=$(realpath -m "${CARGO_TARGET_DIR:-target}/godot-tools")

install_tools() {
    [ -n "${GODOT:-}" ] || .ci/install-godot "$tools/engine"
    python3 -c 'import ensurepip' || { apt-get update -qq && apt-get install -qq -y python3-venv; }
    [ -x "$tools/bin/gdlint" ] || { python3 -m venv "$tools" && "$tools/bin/pip" install --quiet 'gdtoolkit==4.*'; }
}
install_tools >"$scratch/install.log" 2>&1 &
installing=$!

cargo clippy --quiet --package gridleap-godot -- -D warnings
game=$scratch/game
cp -r bindings/godot/demo "$game"
cp -r bindings/godot/{tests,bench.gd} "$game"
cp bindings/cases.json "$game/tests"
awk '/^```/ { inside = /^```gdscript$/ && !seen++; next } inside' docs/godot.md >"$game/guide.gd"
GRIDLEAP_PROFILE=dev CARGO_TERM_QUIET=true bindings/godot/build.sh "$game"
wait $installing || { cat "$scratch/install.log"; exit 1; }

export XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_CACHE_HOME=$scratch
(cd bindings/godot && "$tools/bin/gdlint" demo/*.gd tests bench.gd &&
    "$tools/bin/gdformat" --check --line-length 120 demo/*.gd tests bench.gd)

# Godot goes on after an error in a script, so its output is searched too.
play() {
    timeout 120 "${GODOT:-$tools/engine/godot}" --headless --path "$game" "$@" 2>&1 | tee "$scratch/printed"
    if grep -qE 'ERROR|FAILED' "$scratch/printed"; then exit 1; fi
}
play --script tests/run.gd
play --script guide.gd
grep -qxF '[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]' "$scratch/printed"
play --script bench.gd --check-only
play --quit-after 30
