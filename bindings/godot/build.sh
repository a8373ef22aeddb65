#!/bin/bash
# Builds the add-on, and puts it into a Godot project's addons. Libraries for other platforms that are there stay.
set -euo pipefail

project=${1:?usage: bindings/godot/build.sh PROJECT}
[ -f "$project/project.godot" ] || { echo "$project is not a Godot project: it has no project.godot" >&2; exit 1; }
# shellcheck source=bindings/platform.sh
source "$(dirname "$0")/../platform.sh"

compile gridleap-godot
addon=$project/addons/gridleap library=${prefix}gridleap_godot$suffix
mkdir -p "$addon/bin/$os-$arch"
# An editor that is running has the old file mapped, so it is replaced and not written over.
rm -f "$addon/bin/$os-$arch/$library"
cp "$built/$library" "$addon/bin/$os-$arch"
cp "$root"/bindings/godot/{gridleap.gdextension,NOTICE} "$root"/LICENSE-* "$addon"

# The editor lists extensions here as it scans a project. This lets the game run before that.
list=$project/.godot/extension_list.cfg entry=res://addons/gridleap/gridleap.gdextension
mkdir -p "$project/.godot"
grep -qsxF $entry "$list" || echo $entry >>"$list"
