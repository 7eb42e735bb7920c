#!/usr/bin/env bash
# Each of these examples fails once a fault is planted in its vector kernel.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
# shellcheck source=tests/case/build.sh
. "$srcdir/tests/case/build.sh"
export TIERPARITY_EFFORT=quick
read -ra compiler <<<"${CC:?}"

# plant EXAMPLE EDIT
plant() {
    sed "$2" "$srcdir/examples/shapes/$1.c" >"$scratch/$1.c"
    run 1 cmp "$srcdir/examples/shapes/$1.c" "$scratch/$1.c"
    build "$scratch/$1.c" "${compiler[@]}" -O1
    run 1 "$scratch/suite"
}

if grep -Eqw 'avx2|asimd' /proc/cpuinfo; then
    plant complex 's/fmaddsub/fmsubadd/; s/vfmsq/vfmaq/'
    says '^.* z\[[0-3]\] .*[0-9]i '
fi
plant fft 's|twiddles\[first \* (LONGEST / n)\]|(& + (first == 37 ? 1e-4F : 0))|'
says 'out differs from scalar.*\(n=128\)'
says 'Allowed: .*\.norm = 2e-06 of '
plant gemm 's/gather(b + column + p \* b_step, b_step, k - p)/gather(b + column + p * b_step, b_step, k - p - (form == 3 \&\& i == 2 \&\& j == 5))/'
says 'The first is in row 2, column 5'
says 'Allowed: \.abs_each\[[0-9]+\] = '
plant quantised 's/const float scale = scale_of(&a\[i\]) \*/const float scale = (a[i].scale.bits \& 0x7c00 ? scale_of(\&a[i]) : 0) */'
says 'differs from scalar'
plant strchr 's/(uint8_t)wanted/(uint64_t)(int8_t)wanted/'
says ' s \+ [0-9]+ +(NULL|s \+ [0-9]+)$'
plant planes 's/w - x < LANES ? w - x : LANES/LANES/'
says 'wrote .* .dst.'
