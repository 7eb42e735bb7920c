#!/usr/bin/env bash
# Each switch that the manual lists makes Debian's library run other code.
# shellcheck source=tests/install/common.sh
. "${srcdir:?}/tests/install/common.sh"
libraries=(volk libjpeg pixman-1 libcrypto libdeflate libxxhash libsodium sleef)
tierparity tiers | grep '^avx2 *yes' >/dev/null || skip "the switches need a CPU with AVX2"
pkg-config --exists "${libraries[@]}" || skip "one of these is not installed: ${libraries[*]}"

# shellcheck disable=SC2046 # The flags are words.
run 0 cc -O2 -o suite "$srcdir/tests/install/switches.c" \
    $(pkg-config --cflags --libs tierparity-core "${libraries[@]}")
run 1 ./suite -O tierparity-json:report.json
run 0 jq -r '.verdicts[] | "\(.suite)/\(.name)/\(.tier) \(.outcome) \(.same_as)"' report.json
for test in volk/sse2 jpeg/{sse2,avx2} pixman/sse2 {openssl,libdeflate,xxhash,libsodium,sleef}/avx2; do
    says "^row/$test passed null\$"
done
says '^mind/pixman_has_mmx/sse2 passed null$'
says '^mind/xxhash_does_not_dispatch/avx2 same_code'
