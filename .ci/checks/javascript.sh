#!/bin/bash
# Lints, builds and tests the npm package, here and installed outside the checkout, and then the playground.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_loglevel=error

install_tools() {
    npm ci --prefix bindings/wasm
    npm ci --prefix web
    local browsers=()
    [ -n "${CHROMIUM:-}" ] || command -v chromium || browsers+=(chromium)
    [ -n "${FIREFOX:-}" ] || command -v firefox-esr || command -v firefox || browsers+=(firefox-esr)
    [ ${#browsers[@]} = 0 ] ||
        { apt-get update -qq && apt-get install -qq -y --no-install-recommends "${browsers[@]}" fonts-dejavu-core; }
}
install_tools >"$scratch/install.log" 2>&1 &
installing=$!

cargo clippy --quiet --package gridleap-wasm --package gridleap-wasm-bindgen -- -D warnings

# Where rustup cannot add the target, conda-forge has a Rust that includes it.
target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target 2>/dev/null; then
    toolchain=$(realpath -m "${CARGO_TARGET_DIR:-target}/wasm-toolchain")
    [ -x "$toolchain/bin/cargo" ] ||
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.96.0 rust-std-$target=1.96.0
    PATH=$toolchain/bin:$PATH
fi
wait $installing || { cat "$scratch/install.log"; exit 1; }

cd bindings/wasm
npm pack --pack-destination "$scratch"
npm run lint
npm test
node tests/installed.js "$scratch"/gridleap-*.tgz

# The example lies outside the package, so the linters read it as if it were inside.
bot=../../examples/bot.mjs
npx eslint --stdin --stdin-filename bot.js <$bot
npx prettier --check --config package.json $bot
npm install --offline --no-save --prefix "$scratch/bot" "$scratch"/gridleap-*.tgz
cp $bot "$scratch/bot"
node "$scratch/bot/bot.mjs"

cd ../../web
npm run build -- --logLevel warn
npm run lint
npm test
