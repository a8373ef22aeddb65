#!/bin/bash
# Times every interface on generated maps, or only those named:
#   bench/all.sh [rust] [formats] [cli] [lua] [python] [javascript] [c]
# GRIDLEAP_SEED repeats an earlier run. GRIDLEAP_PROFILE names a Cargo profile other than release.
set -euo pipefail
cd "$(dirname "$0")/.."

interfaces=(rust formats cli lua python javascript c)
seed=${GRIDLEAP_SEED:-$((RANDOM + 1))}
export GRIDLEAP_PROFILE=${GRIDLEAP_PROFILE:-release} CARGO_TERM_QUIET=true
profile=(--profile "$GRIDLEAP_PROFILE")
target=${CARGO_TARGET_DIR:-target}
built=$target/${GRIDLEAP_PROFILE/#dev/debug}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

has() {
    command -v "$1" >/dev/null
}

time_rust() {
    cargo run "${profile[@]}" --package gridleap-bench -- --seed "$seed"
}

time_formats() {
    cargo bench "${profile[@]}" --package gridleap-formats --bench load
}

# A square map with a fifth of its cells walls, and S and E in clearings at opposite corners.
text_map() {
    awk -v side="$1" -v seed="$seed" 'BEGIN {
        srand(seed)
        for (y = 1; y <= side; y++) {
            for (x = 1; x <= side; x++) {
                clear = x + y < 8 || x + y > 2 * side - 6 || rand() >= 0.2
                printf "%s", (x + y == 2 ? "S" : x + y == 2 * side ? "E" : clear ? "." : "#")
            }
            print ""
        }
    }'
}

# Times one whole run of the command line. Status 1 is an answer too: there is no path.
stopwatch() {
    local TIMEFORMAT="%3R s  ${*//$scratch\//}"
    time "$built/gridleap" "$@" >/dev/null || [ $? = 1 ]
}

time_cli() {
    cargo build "${profile[@]}" --package gridleap-cli
    for side in 32 1024; do
        local map=$scratch/${side}x$side.txt
        text_map $side >"$map"
        stopwatch info "$map"
        stopwatch find "$map" --json
        stopwatch find "$map" --out "$scratch/path.png"
        stopwatch range "$map" --budget 20 --json
    done
    stopwatch play --maze --maze-seed "$seed" --wav "$scratch/song.wav"
}

time_lua() {
    local lua
    lua=$(command -v luajit lua lua5.{4,3,2,1} | head -1) || true
    [ -n "$lua" ] || { echo "skipped: it needs Lua or LuaJIT"; return; }
    "$lua" bindings/lua/build.lua "$scratch/jumper"
    LUA_PATH="$scratch/?.lua;;" "$lua" bindings/lua/bench.lua
}

time_python() {
    python3 -c 'import ensurepip' 2>/dev/null || { echo "skipped: it needs Python with venv"; return; }
    # A fixed place, because a new interpreter path would make cargo rebuild PyO3.
    [ -x "$target/python-venv/bin/pip" ] || python3 -m venv "$target/python-venv"
    local tools
    tools=$(cd "$target/python-venv/bin" && pwd)
    local PATH=$tools:$PATH
    export PIP_DISABLE_PIP_VERSION_CHECK=1
    pip install --quiet maturin numpy
    MATURIN_PEP517_ARGS=${profile[*]} pip install --quiet --no-deps --no-build-isolation --target "$scratch/python" .
    PYTHONPATH=$scratch/python python bindings/python/bench/features.py "$seed"
}

# The package has a Cargo profile of its own.
time_javascript() {
    if ! has npm || [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
        echo "skipped: it needs npm, and rustup target add wasm32-unknown-unknown"
        return
    fi
    [ -d bindings/wasm/node_modules ] || npm ci --silent --prefix bindings/wasm
    npm run --silent --prefix bindings/wasm build
    node bindings/wasm/bench.js
}

time_c() {
    has cc || { echo "skipped: it needs a C compiler"; return; }
    cargo build "${profile[@]}" --package gridleap-c
    cc -O2 -Ibindings/c/include bindings/c/bench.c "$built/libgridleap.a" -lm -lpthread -ldl -o "$scratch/bench"
    "$scratch/bench" "$seed"
}

[ $# -gt 0 ] || set -- "${interfaces[@]}"
for name in "$@"; do
    declare -F "time_$name" >/dev/null || { echo "no interface is called $name; use ${interfaces[*]}" >&2; exit 2; }
done
echo "GRIDLEAP_SEED=$seed"
for name in "$@"; do
    printf '\n== %s\n' "$name"
    "time_$name"
done
