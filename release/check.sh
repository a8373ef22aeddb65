#!/bin/bash
# Installs each archive of a folder outside the checkout, with no Rust on the path, and runs its guide's first example.
# An archive whose host program is missing is reported as skipped. GODOT names Godot's binary.
set -euo pipefail
shopt -s nullglob

archives=$(cd "${1:?usage: release/check.sh FOLDER}" && pwd)
docs=$(cd "$(dirname "$0")/../docs" && pwd)
python=${PYTHON:-python3} godot=${GODOT:-godot}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

IFS=: read -ra folders <<<"$PATH"
without_rust=
for folder in "${folders[@]}"; do
    [ -x "$folder/cargo" ] || [ -x "$folder/rustc" ] || without_rust+=$folder:
done
PATH=${without_rust%:}

# example PAGE LANGUAGE: the page's first block of code in that language.
example() {
    awk -v fence='```'"$2" '{ sub(/\r$/, "") } /^```/ { inside = $0 == fence && !seen++; next } inside' "$docs/$1.md"
}

# prints TEXT COMMAND...
prints() {
    local printed
    printed=$("${@:2}")
    [[ $printed == *"$1"* ]] || { echo "FAILED ${*:2}: expected $1 in $printed"; exit 1; }
    echo "ran ${*:2}"
}

has() {
    command -v "$1" >/dev/null || { echo "skipped, because $1 is missing" && false; }
}

unpack() {
    if [[ $archive == *.zip ]]; then "$python" -m zipfile --extract "$archive" .; else tar -xzf "$archive"; fi
}

check_cli() {
    unpack
    cd gridleap-cli
    prints '"status":"found"' ./gridleap find maps/dungeon.txt --json
}

check_c() {
    has "${CC:-cc}" || return 0
    unpack
    cd gridleap-c/lib
    example c c >guide.c
    # MinGW links straight to a DLL.
    local library=(gridleap.*[d]ll libgridleap.[s]o libgridleap.[d]ylib)
    "${CC:-cc}" guide.c -I../include "./${library[0]}" "-Wl,-rpath,$PWD" -o guide
    prints '4 waypoints, cost 4' ./guide
}

check_lua() {
    unpack
    example lua lua | sed "s/require 'gridleap'/require 'jumper.gridleap'/" >guide.lua
    for lua in luajit lua5.1 lua5.2 lua5.3 lua5.4 lua5.5; do
        if has $lua; then (cd "gridleap-lua/${lua/jit/5.1}" && prints $'\t4\t0' $lua ../../guide.lua); fi
    done
}

check_godot() {
    has "$godot" || return 0
    unpack
    example godot gdscript >guide.gd
    # What the editor writes when it first opens the project.
    mkdir .godot
    echo res://addons/gridleap/gridleap.gdextension >.godot/extension_list.cfg
    touch project.godot
    prints '[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]' "$godot" --headless --script guide.gd
}

check_nuget() {
    has dotnet || return 0
    # Its own cache, so that an earlier package of the same version is not used.
    export NUGET_PACKAGES=$scratch/packages
    dotnet new console --framework net8.0 --no-restore --name Guide --output . >/dev/null
    dotnet add package Gridleap --no-restore >/dev/null
    dotnet restore --source "$archives" >/dev/null
    example csharp csharp >Program.cs
    prints '0,0 0,1 1,1 2,1 2,0 costs 4' dotnet run --no-restore --disable-build-servers
}

# Mono stands in for Unity.
check_unity() {
    has mono && has dotnet || return 0
    unpack
    example csharp csharp >Program.cs
    cat >Guide.csproj <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>netstandard2.1</TargetFramework>
    <LangVersion>9</LangVersion>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="com.gridleap.pathfinding/Runtime/Gridleap.dll" />
  </ItemGroup>
</Project>
END
    dotnet build --source "$archives" --output out --disable-build-servers >/dev/null
    cp com.*/Plugins/*/native/* out
    prints '0,0 0,1 1,1 2,1 2,0 costs 4' mono out/Guide.dll
}

check_wheel() {
    "$python" -m venv venv
    local own=(venv/bin/pytho[n] venv/Scripts/python.ex[e])
    "${own[0]}" -m pip install --quiet --disable-pip-version-check --only-binary :all: "$archive"
    example python pycon >guide.txt
    prints 'Test passed' "${own[0]}" -m doctest -v guide.txt
}

check_npm() {
    has npm || return 0
    echo '{ "type": "module" }' >package.json
    npm install --offline --silent "$archive"
    example javascript js | sed -E 's|^(.+); // => .*|console.log(JSON.stringify(\1));|' >guide.js
    prints '[[0,0],[0,1],[1,1],[2,1],[2,0]]' node guide.js
}

for archive in "$archives"/*; do
    case ${archive##*/} in
        *.whl) part=wheel ;;
        *.nupkg) part=nuget ;;
        *.tgz) part=npm ;;
        *) part=$(basename "$archive" | sed -E 's/.*-(cli|c|lua|godot|unity)[-.].*/\1/') ;;
    esac
    echo "== ${archive##*/}"
    mkdir "$scratch/$part"
    (cd "$scratch/$part"; "check_$part")
done
