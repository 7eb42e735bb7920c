#!/usr/bin/env bash
# Takes every tolerance, tp_known and output padding out of the library examples. The engine must then
# find each library's real differences, and none in the two controls.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
[[ $(uname -m) == x86_64 ]] || skip "the examples name x86-64 tiers"
grep -qw avx2 /proc/cpuinfo || skip "the CPU lacks AVX2"
cd "$scratch"

# bare NAME SED-SCRIPT PACKAGE=VERSION: builds ./NAME if the version with the differences is here.
bare() {
    local name=$1 script=$2 package=${3%=*} version=${3#*=} flags=()
    [[ $package == glibc ]] || {
        [[ $(pkg-config --modversion "$package" 2>&1) == "$version"* ]] || return 1
        read -ra flags <<<"$(pkg-config --cflags --libs "$package" "${@:4}")"
    }
    sed -E "$script" "$srcdir/examples/libraries/$name.c" >"$name.c"
    cmp -s "$name.c" "$srcdir/examples/libraries/$name.c" && give_up "nothing was taken out of $name.c"
    # shellcheck disable=SC2046,SC2086 # These hold several words.
    run 0 $CC ${SUITE_FLAGS-} -I"$srcdir/include" "$name.c" -o "$name" -L"$builddir/.libs" -ltierparity \
        -Wl,-rpath,"$builddir/.libs" $(pkg-config --cflags --libs criterion) "${flags[@]}" -lm
}

bare libm 's/, \.ulp = 1//' glibc
run 1 ./libm --filter '*/*/avx2'
says "exp/avx2: y differs from sse2 in 1 of 1 elements|exp/avx2: y differs from sse2, by 1 ulp"
says "^libm/expf +exact"

if bare openblas 's/, \.abs = .*\);/);/' openblas=0.3; then
    run 1 ./openblas --filter '*/*/avx2'
    says "saxpy/avx2: y differs from sse4"
    says "fused multiply-add"
    says "sdot/avx2: cblas_sdot.* differs from sse4"
    says "the order of summation"
fi

if bare volk 's/tp_known.*;/(void)0;/' volk=2.5; then
    run 1 ./volk
    says "convert/sse2: y differs from scalar"
    says "convert/avx: y differs from scalar"
    says "2147483647 .*-2147483648"
    says "max/sse4: .*left the floating-point modes changed: MXCSR went from 0x1f80 to 0x9fc0"
    says "^volk/max .* exact"
fi

if bare swscale '/ParityTest.*fast/,/^}/s/ROW_PADDING/0/' libswscale=6 libavutil; then
    run 1 ./swscale --filter '*/*/ssse3'
    says "fast/ssse3: ssse3 wrote [0-9]+ bytes? (or more )?past the end of .*rgb"
    says "^swscale/bitexact +exact"
fi
