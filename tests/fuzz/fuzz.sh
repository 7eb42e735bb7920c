#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, ASan and UBSan, one after another, in build/fuzz.
#
# Usage: tests/fuzz/fuzz.sh [SECONDS [TARGET...]]     the targets are the folders in inputs/
#
# An input that fails is left as build/fuzz/TARGET-crash-*. Once the fault is fixed, move it to
# inputs/TARGET/ under a name that says what it is, and `make check` runs it from then on.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
seconds=${1:-120}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls "$here/inputs")

mkdir -p "$here/../../build/fuzz"
cd "$here/../../build/fuzz"
[[ -f Makefile ]] || ../../configure --quiet --disable-shared CC=clang CXX=clang++ \
    CFLAGS="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
make -s tests/fuzz/fuzzer

# A limit on resident memory starts a thread, of which the leak check in each forked side complains.
for target in "${targets[@]}"; do
    mkdir -p "found/$target"
    FUZZ_TARGET=$target nice tests/fuzz/fuzzer -max_total_time="$seconds" -max_len=2048 \
        -rss_limit_mb=0 -malloc_limit_mb=2048 \
        -artifact_prefix="$target-" "found/$target" "$here/inputs/$target"
done
