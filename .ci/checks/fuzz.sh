#!/bin/bash
# Keeps the fuzz targets building and tidy. docs/testing.md says how to run them.
set -euo pipefail

cargo fmt --manifest-path fuzz/Cargo.toml --check
# Nothing is linked here, so naming a ready-made libFuzzer saves compiling its C++.
CUSTOM_LIBFUZZER_PATH=/unused/libfuzzer.a \
    cargo clippy --quiet --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
