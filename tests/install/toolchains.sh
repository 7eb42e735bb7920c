#!/usr/bin/env bash
# A suite passes, and catches its bug, however it is compiled, linked and run.
# shellcheck source=tests/install/common.sh
. "${srcdir:?}/tests/install/common.sh"
sources=(demo/passing.c demo/caught.c demo/kernels.c plain.c)
printf '#include <criterion/criterion.h>\nTest(plain, test) { cr_assert(1); }\n' >plain.c

# works [RUNNER...]
works() {
    run 1 "$@" ./suite
    says '^vec/add .*exact'
    says '^vec/max .*FAILED'
    says 'Likely cause: NaN operand order'
    says 'Failing: 1 \| Crashing: 0'
}

for compiler in gcc clang; do
    has $compiler || continue
    for flags in -std=c11 '-O3 -flto -fvisibility=hidden' \
        '-O2 -ffunction-sections -fdata-sections -Wl,--gc-sections,--as-needed' \
        '-O1 -fsanitize=address,undefined' --coverage; do
        # shellcheck disable=SC2086 # The flags are words.
        build $compiler $flags "${sources[@]}"
        works
    done
    [[ -n $(find . -name '*kernels.gcda' -size +0 -delete -print) ]] || give_up "no coverage was written"
done

if [[ -f ${libdir:?}/libtierparity.a ]]; then
    mkdir static
    cp "$libdir"/libtierparity*.a static
    # shellcheck disable=SC2046 # The flags are words.
    run 0 cc -O2 -ffp-contract=off -Wl,--gc-sections "${sources[@]}" -o suite -Lstatic \
        $(pkg-config --cflags --libs tierparity) $(pkg-config --variable=static_libs tierparity)
    run 0 readelf --dynamic suite
    lacks libtierparity
    works
fi

cat >main.c <<'END'
#include <criterion/criterion.h>
int main(int argc, char **argv)
{
    struct criterion_test_set *tests = criterion_initialize();
    const int failed = criterion_handle_args(argc, argv, true) && !criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return failed;
}
END
build cc -O2 -g -gdwarf-4 main.c "${sources[@]}"
works
if has valgrind; then
    works valgrind -q --trace-children=yes --error-exitcode=9
    lacks '^==[0-9]+=='
fi

# Criterion's idle debugger leaves the worker stopped, until someone continues it.
./suite --debug=idle --filter 'vec/add/@(sse2|neon)' >"$output" 2>&1 &
until worker=$(sed -n 's/.*has PID \([0-9]*\).*/\1/p' "$output") && [[ $worker ]]; do
    kill -0 $! || give_up "the suite ended"
    sleep 0.1
done
kill -CONT "$worker"
wait $! || give_up "the suite failed"
says '^vec/add .*exact'

cat >sanitized.c <<'END'
#include <tierparity/criterion.h>
void *volatile kept;
ParityTest(sanitizer, leak, .tiers = "scalar") { TP_LENGTH(n, .max = 9); kept = malloc(n + 1); TP_RESULT(n + tp_current_tier()); }
ParityTest(sanitizer, overflow, .tiers = "scalar") { TP_VALUE(int, x); TP_RESULT(x * 2 + tp_current_tier()); }
ParityTest(sanitizer, heap, .tiers = "scalar") { TP_LENGTH(n); char *p = kept = calloc(9, 1); TP_RESULT(p[n] + tp_current_tier()); free(p); }
END
for compiler in gcc clang; do
    has $compiler || continue
    build $compiler -fsanitize=address,undefined sanitized.c
    run 1 ./suite
    says 'Passing: 0 \| Failing: 3 '
    says 'sanitizer::leak/scalar: it leaked'
    says 'signed integer overflow'
    says 'heap-buffer-overflow'
    says "Replay: .* --filter 'sanitizer/heap/scalar'"
    build $compiler -fsanitize=address demo/passing.c demo/kernels.c
    run 0 ./suite --output tierparity-json:report.json
    has "qemu-$(uname -m)" || continue
    run 2 tierparity run --cpu max ./suite
    says 'shadow memory qemu cannot hold'
done

# misused BODY WORDS: the first error names the mistake.
misused() {
    printf '#include <tierparity/criterion.h>\nstruct s { int x; };\nvoid f(float *, size_t);\nvoid g(int);\n%s\n' "$1" >misused.c
    # shellcheck disable=SC2046 # The flags are words.
    run 1 cc -fsyntax-only misused.c $(pkg-config --cflags tierparity)
    grep -m 1 error: "$output" | grep -Eq -- "$2" || give_up "the first error lacks: $2"
}
misused 'ParityTest(a, b) { TP_IN(float, x, 4, .ulp = 1); }' "TP_IN_options.* no member named .ulp"
misused 'ParityTest(a, b) { TP_IN(float, x); }' 'TP_IN needs a type, a name and a count'
misused 'ParityTest(a, b) { TP_OUT_2D(float, x, 4); }' 'TP_OUT_2D needs a type, a name, a width and a height'
misused 'ParityTest(a, b) { TP_IN(struct s, x, 4); }' 'TP_IN takes a real or complex float'
misused 'ParityTest(a, b) { TP_RESULT((struct s){0}); }' 'TP_RESULT takes a pointer'
misused 'ParityTest(a, b, .tier = "avx2") {}' "ParityTest_options.* no member named .tier"
misused 'TP_KERNEL(k, f, TP_SSE2(g), TP_NEON(g));' 'g has another type than the scalar function'
misused 'TP_KERNEL(k, f); ParityKernel(a, k, output(float), length);' 'ParityKernel has no role output'
