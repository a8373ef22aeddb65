# shellcheck shell=bash disable=SC2034
# Sourced by the scripts that build packages. It names the platform that cargo builds for, and where the output lies.
# CARGO_BUILD_TARGET chooses another platform, and GRIDLEAP_PROFILE=dev a quick build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$root/Cargo.toml")
triple=${CARGO_BUILD_TARGET:-$(rustc -vV | sed -n 's/^host: //p')}
profile=${GRIDLEAP_PROFILE:-release}
built=${CARGO_TARGET_DIR:-$root/target}/${CARGO_BUILD_TARGET:+$CARGO_BUILD_TARGET/}${profile/dev/debug}

case $triple in
    x86_64-*) arch=x86_64 ;;
    aarch64-*) arch=arm64 ;;
    *) arch= ;;
esac
case $triple in
    *-linux-gnu) os=linux prefix=lib suffix=.so exe= ;;
    *-apple-darwin) os=macos prefix=lib suffix=.dylib exe= ;;
    *-windows-*) os=windows prefix='' suffix=.dll exe=.exe ;;
    *) os= ;;
esac
if [ -z "$arch" ] || [ -z "$os" ]; then
    echo "there are no packages for $triple: they are for Linux, macOS and Windows, on x86-64 and 64-bit ARM" >&2
    exit 1
fi

# compile PACKAGE [CARGO_OPTION...]
compile() {
    cargo build --manifest-path "$root/Cargo.toml" --profile "$profile" --package "$@"
}
