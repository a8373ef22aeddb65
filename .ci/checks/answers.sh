#!/bin/bash
# Checks the command line against real maps with known answers, which are kept beside the project.
set -euo pipefail

shared=${GRIDLEAP_SHARED:-../shared}
if [ ! -d "$shared/benchmarks" ]; then
    echo "answers: skipped, because $shared/benchmarks is missing"
    exit 0
fi
cargo build --quiet --package gridleap-cli
gridleap=${CARGO_TARGET_DIR:-target}/debug/gridleap
failures=0

# expect PATTERN ARGUMENT...: the command's JSON or message must match the regular expression.
expect() {
    local pattern=$1 output
    shift
    output=$("$gridleap" "$@" --json 2>&1) || true
    if [[ ! $output =~ $pattern ]]; then
        echo "FAILED gridleap $*: expected $pattern in ${output:0:300}"
        failures=$((failures + 1))
    fi
}

for scenario in "$shared"/benchmarks/*scen; do
    case $scenario in
        *.four.scen) rules=(--moves 4) ;;
        *.cut.scen) rules=(--corners cut) ;;
        *.tunnel.scen) rules=(--corners tunnel) ;;
        *.hex.scen) rules=(--moves hex-odd-r) ;;
        *.knight.scen) rules=(--moves knight) ;;
        *.terrain.scen) rules=(--cost S=2 --cost W=4 --cost T=8) ;;
        *) rules=() ;;
    esac
    expect '"wrong":0,' bench "$scenario" "${rules[@]}"
    expect '"wrong":0,' bench "$scenario" "${rules[@]}" --index
done

# holds FILE SIZE WALLS OPTION...
holds() {
    expect "\"size\":\\[$2\\].*\"walls\":$3," info "$shared/formats/$1" "${@:4}"
}
first=(--layer 'Tile Layer 1')
holds tiled/perspective_walls.tmx 32,32 77 --layer Walls
for encoding in csv base64_gzip base64_zstandard; do
    holds "tiled/tiled_$encoding.tmx" 100,100 161 "${first[@]}"
done
holds tiled/tiled_xml.tmx 100,100 70 "${first[@]}"
holds tiled/tiled_group_layers.tmx 8,8 9 --layer tile-3
holds tiled/tiled_base64_zlib_infinite.tmx 64,64 273 --layer Ground
holds tiled/test_hexagonal_tile_60x60x30.tmx 20,20 14 "${first[@]}"
holds tiled/json_b64_zlib/map.json 8,6 48 "${first[@]}"
holds tiled/json_infinite_map/map.json 8,8 48 "${first[@]}"
holds ldtk/AutoLayers_1_basic.ldtk 37,26 484
holds ldtk/Typical_TopDown_example.ldtk 32,16 200 --level World_Level_0
holds vox/maze.vox 100,100,100 10990
holds vox/maze2D.vox 125,125,1 7938

tiled=$shared/formats/tiled
expect '"origin":\[-32,0\]' info "$tiled/tiled_base64_zlib_infinite.tmx" --layer Ground
expect '"choose":"[^"]*--layer' info "$tiled/desert.tmx"
expect '"shape":"square"' info "$tiled/desert.tmx" --walkable 30
expect '"shape":"hex-odd-r"' info "$tiled/hexagonal-mini.tmx" --walls 14
expect '"shape":"hex-odd-q"' info "$tiled/test_hexagonal_tile_60x60x30.tmx" "${first[@]}"
expect '"shape":"staggered-odd-r"' info "$tiled/isometric_staggered_grass_and_water.tmx" --walkable 1-4

# shows FILE ROWS OPTION...: the map has the walls of ROWS, which are joined by slashes.
shows() {
    local file=$shared/faults/$1 walls=${2//[^#]/} rows x y
    IFS=/ read -ra rows <<<"$2"
    expect "\"size\":\\[${#rows[0]},${#rows[@]}\\].*\"walls\":${#walls}," info "$file" "${@:3}"
    for y in "${!rows[@]}"; do
        for ((x = 0; x < ${#rows[y]}; x++)); do
            [ "${rows[y]:x:1}" = . ] || expect "$x,$y is a wall" find "$file" --from "$x,$y" --to "$x,$y" "${@:3}"
        done
    done
}
shows shape-and-walkable.tmx '..#../...../..#..'
for file in backdrop-offset class-default layer-collides-false point-in-collision-editor; do
    shows "$file.tmx" '..#../..#../..#..'
done
for file in tile-class.tmx class-property.tmx old-json-shapes.json; do
    shows "$file" '..#.#/..#../..#..'
done
shows big-tile.tmx '.###./.###./.###.'
shows edge-line.tmx '..#../...../#####'
shows export.lua '.#'
shows lower-case.map '..#'
shows deep-grey.png '#..' --grey-cost
expect '"cost":4\.0,' find "$shared/faults/edge-line.tmx" --from 0,1 --to 4,1
for file in grass-only.ldtk grass-only.ldtkl; do
    expect '"choose":"[^"]*--walls' info "$shared/faults/$file"
done
# From standard input, a map has no project beside it.
expect 'its class "Terrain"' info - <"$shared/faults/class-default.tmx"

# level NUMBER COST STEPS
level() {
    expect "\"cost\":$2\\.0,\"path\":\\[(\\[[0-9,]+\\],){$3}\\[[0-9,]+\\]\\]" \
        find "$shared/levels/level$1.txt" --step-costs 10,14
}
level 1 232 22
level 2 510 51
level 3 874 87
level 5 530 53
expect '"status":"unreachable"' find "$shared/levels/level4.txt" --step-costs 10,14

echo "answers: $failures failed"
[ "$failures" -eq 0 ]
