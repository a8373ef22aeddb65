#!/bin/bash
# Lints the Lua module, and tests it on every Lua, through LuaRocks, and in LÖVE.
set -euo pipefail

packages=(lua5.1 lua5.2 lua5.3 lua5.4 luajit liblua5.1-0-dev liblua5.4-dev luarocks lua-check lua-dkjson love xvfb xauth libgl1-mesa-dri zip gcc)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}" >/dev/null
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GRIDLEAP_PROFILE=dev CARGO_TERM_QUIET=true
tests=bindings/lua/tests

# Debian has no Lua 5.5 yet.
lua55=$(realpath -m "${CARGO_TARGET_DIR:-target}/lua5.5")
[ -x "$lua55/bin/lua" ] || micromamba create --quiet --yes --prefix "$lua55" --channel conda-forge lua=5.5

luacheck --quiet .
cargo clippy --package gridleap-lua -- -D warnings

for lua in lua5.3 lua5.2 lua5.1; do
    $lua bindings/lua/build.lua "$scratch/$lua/jumper"
    LUA_PATH="$scratch/$lua/?.lua;;" $lua $tests/run.lua
done
LUA_PATH="$scratch/lua5.1/?.lua;;" luajit $tests/run.lua
LUA_PATH="$scratch/lua5.1/?.lua;;" luajit $tests/run.lua soak
(ulimit -v 1000000 && LUA_PATH="$scratch/lua5.1/?.lua;;" luajit $tests/run.lua native_memory)

"$lua55/bin/lua" bindings/lua/build.lua "$scratch/lua5.5/jumper"
for suite in '' soak; do
    LUA_PATH="$scratch/lua5.5/?.lua;/usr/share/lua/5.4/?.lua" "$lua55/bin/lua" $tests/run.lua $suite
done

luarocks --lua-version 5.4 --tree "$scratch/rocks" make
LUA_PATH="$scratch/rocks/share/lua/5.4/?.lua;;" LUA_CPATH="$scratch/rocks/lib/lua/5.4/?.so" lua5.4 $tests/run.lua
LUA_PATH="$scratch/rocks/share/lua/5.4/?.lua;;" LUA_CPATH="$scratch/rocks/lib/lua/5.4/?.so" lua5.4 examples/tactics.lua

# A host's limit on memory. Lua 5.1 and LuaJIT raise its error in different ways.
for version in 5.1 5.4; do
    cc -shared -fPIC -I/usr/include/lua$version $tests/quota.c -o "$scratch/quota$version.so"
done
for lua in lua5.1 luajit; do
    LUA_PATH="$scratch/lua5.1/?.lua;;" LUA_CPATH="$scratch/?5.1.so" $lua $tests/run.lua host_memory
done
LUA_PATH="$scratch/rocks/share/lua/5.4/?.lua;;" LUA_CPATH="$scratch/?5.4.so;$scratch/rocks/lib/lua/5.4/?.so" \
    lua5.4 $tests/run.lua host_memory

# The demo, as a folder and as an archive. Its copy of the library has a prefix.
mkdir -p "$scratch/game/libs"
cp -r "$scratch/lua5.1/jumper" "$scratch/game/libs"
strip --strip-debug "$scratch/game/libs/jumper/gridleap.so"
cp bindings/lua/demo/main.lua "$scratch/game/demo.lua"
cp $tests/love_main.lua "$scratch/game/main.lua"
echo 'function love.conf(game) game.modules.audio = false end' >"$scratch/game/conf.lua"
(cd "$scratch/game" && zip -qr0 ../game.love .)
for game in game game.love; do
    XDG_DATA_HOME=$scratch timeout 120 xvfb-run --auto-servernum love "$scratch/$game"
done
