#!/bin/bash
# Gathers the archives of several platforms. Those for Godot, Unity and NuGet have one name everywhere, and each
# becomes one archive with the libraries of all.
set -euo pipefail

mkdir -p "${1:?usage: release/merge.sh FOLDER PLATFORM_FOLDER...}"
out=$(cd "$1" && pwd)
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for folder in "$@"; do
    for archive in "$folder"/*; do
        case $archive in
            *-godot.zip | *-unity.zip | *.nupkg) unzip -qn "$archive" -d "$scratch/${archive##*/}" ;;
            *) cp "$archive" "$out" ;;
        esac
    done
done
for contents in "$scratch"/*; do
    [ ! -d "$contents" ] || (cd "$contents" && zip -qrD --filesync "$out/${contents##*/}" .)
done
