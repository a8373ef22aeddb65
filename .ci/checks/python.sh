#!/bin/bash
# Lints the Python package, builds its wheel, and tests the installed wheel from outside the checkout.
set -euo pipefail

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A fixed place, because a new interpreter path would make cargo rebuild PyO3.
venv=$(realpath -m "${CARGO_TARGET_DIR:-target}/python-venv")
python3 -c 'import ensurepip' 2>/dev/null || { apt-get update -qq && apt-get install -qq -y python3-venv; }
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
export PATH=$venv/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --quiet maturin mypy numpy pytest ruff

ruff check --quiet bindings/python bindings/c examples fuzz
ruff format --quiet --check bindings/python bindings/c examples
mypy bindings/python/{gridleap,bench,tests/{pictures,test_recipes}.py}
cargo clippy --quiet --package gridleap-python -- -D warnings

MATURIN_PEP517_ARGS='--profile dev' pip wheel --quiet --no-deps --no-build-isolation --wheel-dir "$scratch" .
cd "$scratch"
pip install --quiet --force-reinstall --no-deps gridleap-*-abi3-*.whl
python -m mypy.stubtest --concise gridleap
mypy --config-file "$root/pyproject.toml" "$root/examples/colony.py"
python "$root/examples/colony.py" >/dev/null
pytest --quiet -p no:cacheprovider "$root/bindings/python/tests"
