#!/bin/bash
# Drives `gridleap play` in a real terminal and listens to it through a real sound server.
set -euo pipefail

if ! type tmux pulseaudio parec >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends tmux pulseaudio pulseaudio-utils >/dev/null
fi
cargo test --quiet --package gridleap-cli --test play -- --ignored

levels=${GRIDLEAP_SHARED:-../shared}/levels
if [ ! -d "$levels" ]; then
    echo "play: skipped Tune Traveler's levels, because $levels is missing"
    exit 0
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
number=0
for expected in 'cost 232, 22 steps' 'cost 510, 51 steps' 'cost 874, 87 steps' 'No path' 'cost 530, 53 steps'; do
    number=$((number + 1))
    output=$("${CARGO_TARGET_DIR:-target}/debug/gridleap" play "$levels/level$number.txt" --midi "$scratch/song.mid") || true
    if [[ $output != *"$expected"* ]]; then
        echo "FAILED level $number: expected $expected in $output"
        exit 1
    fi
done
