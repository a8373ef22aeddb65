#!/bin/bash
# Builds the NuGet package and the Unity package's folder for this platform, and puts both into a folder.
set -euo pipefail

mkdir -p "${1:?usage: bindings/csharp/build.sh FOLDER}"
out=$(cd "$1" && pwd)
# shellcheck source=bindings/platform.sh
source "$(dirname "$0")/../platform.sh"
source=$root/bindings/csharp/Gridleap unity=$out/com.gridleap.pathfinding

# The folders are named as NuGet names platforms. Unity tells them by the libraries themselves.
system=${os/windows/win}
plugins=$unity/Plugins/${system/macos/osx}-${arch/x86_64/x64}/native
rm -rf "$unity"
mkdir -p "$plugins" "$unity/Runtime"
compile gridleap-c
cp "$built/${prefix}gridleap$suffix" "$plugins/${prefix}gridleap_native$suffix"

# The declarations' generator runs here, whatever the library is for.
env -u CARGO_BUILD_TARGET dotnet pack "$source" --configuration Release --output "$out" --verbosity quiet \
    --disable-build-servers "-p:Version=$version" "-p:Runtimes=$unity/Plugins"
cp "$source"/bin/Release/netstandard2.1/Gridleap.{dll,xml} "$unity/Runtime"
cp "$root"/LICENSE-* "$unity"
cp "$root/docs/csharp.md" "$unity/README.md"
cat >"$unity/package.json" <<END
{
  "name": "${unity##*/}",
  "version": "$version",
  "displayName": "gridleap",
  "description": "Fast, exact grid pathfinding for games",
  "license": "MIT OR Apache-2.0",
  "unity": "2021.2"
}
END
