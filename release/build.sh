#!/bin/bash
# Builds this platform's archives into a folder: every part, or those that are named.
# docs/releases.md lists the tools that each part needs.
set -euo pipefail

mkdir -p "${1:?usage: release/build.sh FOLDER [cli|c|lua|godot|csharp|python|javascript]...}"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- cli c lua godot csharp python javascript
# shellcheck source=bindings/platform.sh
source "$(dirname "$0")/../bindings/platform.sh"
cd "$root"
python=${PYTHON:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# zip_up NAME FOLDER
zip_up() {
    rm -f "$out/gridleap-$version-$1.zip"
    "$python" -m zipfile --create "$out/gridleap-$version-$1.zip" "$2"
}

# Archives the part's folder with the licences. Outside Windows it is a tar file, which keeps links and modes.
archive() {
    cp LICENSE-* "$stage"
    if [ "$os" = windows ]; then
        zip_up "$part-$os-$arch" "$stage"
    else
        tar -C "$scratch" -czf "$out/gridleap-$version-$part-$os-$arch.tar.gz" "${stage##*/}"
    fi
}

build_cli() {
    compile gridleap-cli
    cp -R "$built/gridleap$exe" maps "$stage"
    archive
}

build_c() {
    compile gridleap-c
    cp -R bindings/c/{include,example.c} "$stage"
    mkdir "$stage/lib"
    case $triple in
        *-msvc) cp "$built"/gridleap.{dll,dll.lib,lib} "$stage/lib" ;;
        *-windows-*) cp "$built"/{gridleap.dll,libgridleap.dll.a,libgridleap.a} "$stage/lib" ;;
        *-darwin)
            cp "$built"/libgridleap.{a,dylib} "$stage/lib"
            # Programs would otherwise look for it in the build folder.
            install_name_tool -id @rpath/libgridleap.dylib "$stage/lib/libgridleap.dylib"
            ;;
        *) cp -P "$built"/libgridleap.{a,so,so.*[0-9]} "$stage/lib" ;;
    esac
    archive
}

build_lua() {
    for lua in 5.1 5.2 5.3 5.4 5.5; do
        compile gridleap-lua --no-default-features --features "lua${lua/./}"
        mkdir "$stage/lua$lua"
        cp -R bindings/lua/jumper "$stage/lua$lua"
        # Lua looks for .so on macOS too.
        cp "$built/${prefix}gridleap_lua$suffix" "$stage/lua$lua/jumper/gridleap${suffix/dylib/so}"
    done
    cp -R bindings/lua/types "$stage"
    archive
}

build_godot() {
    touch "$stage/project.godot"
    bindings/godot/build.sh "$stage"
    zip_up godot "$stage/addons"
}

build_csharp() {
    bindings/csharp/build.sh "$stage"
    cp "$stage"/*.nupkg "$out"
    zip_up unity "$stage"/com.*
}

build_python() {
    "$python" -m maturin build --profile "$profile" --out "$out"
}

build_javascript() {
    (cd bindings/wasm && npm ci && npm pack --pack-destination "$out")
}

for part in "$@"; do
    declare -F "build_$part" >/dev/null || { echo "there is no part called $part" >&2; exit 1; }
    echo "== $part"
    stage=$scratch/gridleap-$part
    mkdir "$stage"
    "build_$part"
done
