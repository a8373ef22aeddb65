#!/bin/bash
# Builds the C library, and runs its examples and tests from outside the checkout, under valgrind.
set -euo pipefail

type g++ valgrind >/dev/null 2>&1 || { apt-get update -qq && apt-get install -qq -y g++ valgrind; }
cargo clippy --quiet --package gridleap-c --all-targets -- -D warnings
cargo test --quiet --package gridleap-c
cargo build --quiet --package gridleap-c

root=$PWD source=$PWD/bindings/c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "${CARGO_TARGET_DIR:-target}"/debug/libgridleap.{a,so,so.1} "$source/include/gridleap.h" "$scratch"
cd "$scratch"
readelf --dynamic libgridleap.so | grep -F 'soname: [libgridleap.so.1]' >/dev/null

flags=(-g -I. -Wall -Wextra -Wpedantic -Werror)
static=(libgridleap.a -lm -lpthread -ldl)
shared=(-L. -lgridleap "-Wl,-rpath,$scratch" -lm -lpthread)
checked() { valgrind --quiet --error-exitcode=1 --leak-check=full "$@"; }

awk '/^```/ { inside = /^```c$/; next } inside' "$root/docs/c.md" >guide.c
gcc -std=c99 "${flags[@]}" guide.c -o guide "${static[@]}"
[ "$(./guide)" = "4 waypoints, cost 4" ]

gcc -std=c99 "${flags[@]}" "$source/example.c" -o example-c "${shared[@]}"
g++ -std=c++11 "${flags[@]}" -x c++ "$source/example.c" -o example-c++ "${shared[@]}"
for example in ./example-c ./example-c++; do
    checked "$example" >printed
    diff - printed <<'END'
0,1 0,0 1,0 2,0 3,0 4,0 4,1 costs 6.00
6 cells are in range
0,1 0,2 1,2 2,2 3,2 4,2 4,1 costs 8.00
END
done

gcc -std=c99 "${flags[@]}" "$root/examples/tower_defence.c" -o towers "${shared[@]}"
./towers >/dev/null

python3 "$source/tests/cases.py" >cases.inc
for program in tests/cases tests/api tests/profiles tests/walkers tests/crowds tests/change tests/memory tests/soak bench; do
    gcc -std=c99 "${flags[@]}" -Wno-missing-field-initializers "$source/$program.c" -o "${program#*/}" "${shared[@]}"
done
# The thread pool keeps a little shared memory behind tagged pointers, which valgrind calls possibly lost.
pooled=(--{show,errors-for}-leak-kinds='definite,indirect')
checked "${pooled[@]}" ./cases >printed || { echo "in the case: $(tail -1 printed)"; exit 1; }
checked "${pooled[@]}" ./api
checked "${pooled[@]}" ./profiles
checked ./walkers
checked ./crowds
checked ./change
# Input past the limits must be refused before it takes memory or time.
(ulimit -v 1000000 -t 10 && MALLOC_ARENA_MAX=1 ./api)
(ulimit -v 500000 && ./memory)
gcc -std=c99 "${flags[@]}" -Wno-missing-field-initializers -fshort-enums "$source/tests/api.c" -o short "${shared[@]}"
./short
./soak
