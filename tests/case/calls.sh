#!/usr/bin/env bash
# The checked call learns a signature from the code that the compiler makes of the call site. So it
# must pass and catch the same kernels in C and C++, under each compiler, optimised or not.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
[[ $(uname -m) == x86_64 ]] || skip "the host is not x86-64"

# shellcheck source=tests/case/build.sh
. "$srcdir/tests/case/build.sh"

catches_windows_faults() {
    local name
    lacks 'FAIL.* correct::'
    for name in rbx rbp rdi rsi r{12..15} xmm{6..15}; do
        says "::clobbers_$name/sse2: .* clobbered the callee-saved register $name\$"
    done
    says '::saves_half/sse2: .* register xmm9$'
    says '::no_arguments_clobbers/sse2: .* register rsi$'
    for name in writes_callers_stack moves_stack_pointer writes_above_shadow_space; do
        says "::$name/sse2: .* corrupted the stack"
    done
    says '::sets_direction/sse2: .* direction flag'
    says '::sets_rounding/sse2: .* MXCSR went from'
    for name in above_{register,byte,float,stack_integer,stack_float} \
        in_{shadow_space,integer_beside_float,vector_beside_integer,xmm5,r10}; do
        says "junk::$name/sse2: .* differs from scalar"
    done
}

catches_faults_beside_pairs() {
    local name
    says 'pairs::clobbers/sse2: .* register rbx$'
    for name in above_integer next_integer next_vector; do
        says "pairs::reads_$name/sse2: .* differs from scalar"
    done
}

for compiler in gcc clang g++ clang++; do
    command -v $compiler >/dev/null || continue
    language=(-x c -std=gnu11)
    [[ $compiler != *++ ]] || language=(-x c++ -std=gnu++17)
    for level in -O0 -O2; do
        build "$srcdir/tests/case/abi_x86_64.c" $compiler "${language[@]}" $level
        run 1 "$scratch/suite"
        catches_windows_faults
        [[ $compiler == *++ ]] || catches_faults_beside_pairs
        build "$srcdir/tests/case/conversions.c" $compiler "${language[@]}" $level
        run 0 "$scratch/suite"
    done
done

# Here the probe's constants are converted at run time, which leaves copies of them about.
if command -v clang >/dev/null; then
    build "$srcdir/tests/case/conversions.c" clang -O0 -ffp-model=strict
    run 0 "$scratch/suite"
fi
