#!/bin/bash
# Lints the C# package, tests it on .NET and on Mono, and then packs it and installs the packages outside the checkout.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=$target/csharp-tools
[ -x "$tools/bin/mono" ] || micromamba create --quiet --yes --prefix "$tools" --channel conda-forge dotnet-sdk=8 mono
export DOTNET_ROOT=$tools/lib/dotnet DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export PATH=$DOTNET_ROOT:$tools/bin:$PATH CARGO_TARGET_DIR=$target CARGO_TERM_QUIET=true GRIDLEAP_PROFILE=dev

cargo clippy --package gridleap-csharp-generate -- -D warnings
release/build.sh "$scratch" csharp

cd bindings/csharp
dotnet format whitespace --folder --verify-no-changes --exclude '*/obj/'
# The analysers run in each build, and their warnings are errors.
dotnet build Tests --verbosity quiet --disable-build-servers
dotnet build Bench --verbosity quiet --disable-build-servers --framework net8.0
for framework in net8.0 netstandard2.1; do
    ln -sf "$target/debug/libgridleap.so" Tests/bin/Debug/$framework/libgridleap_native.so
done
timeout 120 dotnet Tests/bin/Debug/net8.0/Tests.dll
timeout 120 mono Tests/bin/Debug/netstandard2.1/Tests.dll

../../release/check.sh "$scratch"
