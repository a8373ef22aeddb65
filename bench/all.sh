#!/bin/bash
# Times every interface on generated maps, or only those named:
#   bench/all.sh [rust] [formats] [cli] [lua] [python] [javascript] [c] [godot] [csharp]
# GRIDLEAP_SEED repeats an earlier run. GRIDLEAP_PROFILE names a Cargo profile other than release.
# GODOT names Godot's binary, if that is not `godot`.
set -euo pipefail
cd "$(dirname "$0")/.."

interfaces=(rust formats cli lua python javascript c godot csharp)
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
    GRIDLEAP_SEED=$seed cargo bench "${profile[@]}" --package gridleap-formats --bench load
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

# Times whole runs of the command line, beside the first since `baseline` was cleared.
# Status 1 is an answer too: there is no path.
stopwatch() {
    local TIMEFORMAT=%3R seconds run
    seconds=$({ time for ((run = 0; run < runs; run++)); do
        "$built/gridleap" "$@" >/dev/null 2>&3 || [ $? = 1 ] || exit 1
    done; } 3>&2 2>&1)
    baseline=${baseline:-$seconds}
    awk -v time="${seconds/,/.}" -v baseline="${baseline/,/.}" -v runs="$runs" -v name="${*//$scratch\//}" \
        'BEGIN { printf "%9.1f ms %7.1fx  %s\n", time * 1000 / runs, time / baseline, name }'
}

# A scenario of one query, twenty times, for the map $1 of side $2.
scenario() {
    local last=$(($2 - 1)) cost
    cost=$("$built/gridleap" find "$1" --json | sed 's/.*"cost":\([^,]*\),.*/\1/') || true
    echo "version 1"
    for _ in {1..20}; do echo "0 ${1##*/} $2 $2 0 0 $last $last ${cost/null/-1}"; done
}

# Ten units that cross the map $1 of side $2, from one clearing to the other.
crowd_scenario() {
    local x y
    echo "version 1"
    for x in {0..4}; do
        for y in 0 1; do echo "0 ${1##*/} $2 $2 $x $y $(($2 - 1 - x)) $(($2 - 1 - y)) 0"; done
    done
}

# A changing scenario on open ground of side $1, in which a wall comes and goes beside the path.
changing_scenario() {
    printf 'type patch\npatches 2\n' >"$scratch/wall.patch"
    printf 'patch %s\nheight 1\nwidth 1\nmap\n%s\n' 0 @ 1 . >>"$scratch/wall.patch"
    printf 'version 2\nheight %s\nwidth %s\npatch wall.patch\n' "$1" "$1"
    for turn in {1..20}; do printf 'P 0 %s 5 5\nQ 0 0 0 %s 0 %s\n' $((turn % 2)) $(($1 - 1)) $(($1 - 1)); done
}

time_cli() {
    cargo build "${profile[@]}" --package gridleap-cli
    local options=(
        --algorithm={astar,dijkstra,bfs,dfs,jps,theta} --heuristic=manhattan
        --moves={4,hex-odd-r,knight} --corners={cut,tunnel} '--offsets=1,0;0,1;-1,0;0,-1;3,0' --step=0.5
        '--step-costs=10,14' --cost=.=2 --wrap=xy '--portal=1,1:9,9' '--thin-wall=1,1:2,1' '--one-way=1,1:2,1'
        --nearest --within=5 --size=2 --smooth --limit=100 --max-cost=100 --max-steps=100
        '--avoid=9,9' --turn-cost=1 --fewest-turns --points-per-round=6
    )
    local side runs baseline option
    for side in 32 1024; do
        local map=$scratch/${side}x$side.txt voxels=$scratch/${side}x${side}x3.3dmap last=$((side - 1))
        text_map $side >"$map"
        awk -F '' -v side=$side 'NR == 1 { print "voxel", side, side, 3 }
            { for (x = 1; x <= NF; x++) if ($x == "#") print x - 1, NR - 1, (x + NR) % 3 }' "$map" >"$voxels"
        scenario "$map" $side >"$map.scen"
        crowd_scenario "$map" $side >"$map.crowd.scen"
        changing_scenario $side >"$map.edits.scen"
        runs=$((side < 100 ? 20 : 2)) baseline=
        echo "The baseline starts the program and reads the map."
        stopwatch find "$map" --to 0,0 --json
        stopwatch info "$map"
        stopwatch find "$map" --json
        for option in "${options[@]}"; do stopwatch find "$map" --json "$option"; done
        stopwatch find "$voxels" --json --from 0,0,0 --to $last,$last,2
        stopwatch find "$map" --json --kinds=.=1 --kind-costs=1=2
        stopwatch find "$voxels" --json --walker --from 0,0,3 --to $last,$last,3 --nearest
        stopwatch find "$map"
        for option in png svg; do stopwatch find "$map" --out "$scratch/path.$option"; done
        stopwatch range "$map" --budget 20 --json
        stopwatch field "$map" --json
        for option in --json --threads=2 --index; do stopwatch bench "$map.scen" "$option"; done
        stopwatch bench "$map.edits.scen"
        stopwatch crowd "$map.crowd.scen" --json
        runs=1 baseline=
        echo "The baseline composes the song and writes only its notes."
        for option in midi wav gif; do
            stopwatch play --maze $side --maze-seed "$seed" "--$option" "$scratch/song.$option"
        done
    done
}

time_lua() {
    local lua
    lua=$(command -v luajit lua lua5.{4,3,2,1} | head -1) || true
    [ -n "$lua" ] || { echo "skipped: it needs Lua or LuaJIT"; return; }
    "$lua" bindings/lua/build.lua "$scratch/jumper"
    LUA_PATH="$scratch/?.lua;;" "$lua" bindings/lua/bench.lua "$seed"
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
    node bindings/wasm/bench.js "$seed"
}

time_c() {
    has cc || { echo "skipped: it needs a C compiler"; return; }
    cargo build "${profile[@]}" --package gridleap-c
    cc -O2 -Ibindings/c/include bindings/c/bench.c "$built/libgridleap.a" -lm -lpthread -ldl -o "$scratch/bench"
    "$scratch/bench" "$seed"
}

time_godot() {
    has "${GODOT:=godot}" || { echo "skipped: it needs Godot 4, as godot or in GODOT"; return; }
    mkdir "$scratch/game"
    cp bindings/godot/{bench.gd,demo/project.godot} "$scratch/game"
    bindings/godot/build.sh "$scratch/game"
    "$GODOT" --headless --path "$scratch/game" --script bench.gd -- "$seed"
}

time_csharp() {
    { has dotnet && has cc; } || { echo "skipped: it needs the .NET 8 SDK and a C compiler"; return; }
    cargo build "${profile[@]}" --package gridleap-c
    local library=$scratch/libgridleap_native.so pair runtime framework
    cp "$built/libgridleap.so" "$library"
    # The loop finds the library by the name that it was linked with.
    ln -s "$library" "$scratch/libgridleap.so.1"
    cc -O2 -shared -fPIC -Ibindings/c/include bindings/csharp/Bench/loop.c "$library" -o "$scratch/libloop.so"
    for pair in dotnet:net8.0 mono:netstandard2.1; do
        runtime=${pair%:*} framework=${pair#*:}
        has "$runtime" || continue
        dotnet build bindings/csharp/Bench --configuration Release --framework "$framework" \
            --output "$scratch/$framework" --verbosity quiet --disable-build-servers >&2
        echo "On $runtime:"
        LD_LIBRARY_PATH=$scratch "$runtime" "$scratch/$framework/Bench.dll" "$seed"
    done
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
