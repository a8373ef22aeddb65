#!/bin/bash
# Lints the release workflow, and the scripts that .ci/run does not run.
set -euo pipefail

tools=$(realpath -m "${CARGO_TARGET_DIR:-target}/actionlint")
[ -x "$tools/bin/actionlint" ] || micromamba create --quiet --yes --prefix "$tools" --channel conda-forge actionlint
"$tools/bin/actionlint" .github/workflows/*.yml
shellcheck --external-sources .ci/{platforms,install-godot} release/*.sh bindings/{.,godot,csharp}/*.sh
cargo fmt --manifest-path bindings/bevy/Cargo.toml --check
