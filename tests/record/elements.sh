#!/usr/bin/env bash
# Records of complex numbers, halves and pointers, and under .norm and .abs_each.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export TIERPARITY_EFFORT=quick
suite=$builddir/tests/record/elements

export TIERPARITY_AGAINST=$srcdir/tests/record/bytes1.record
run 0 "$suite" --filter 'bytes/*'
says ': [45] tests agree'
lacks 'not compared'
WRONG_FROM=1 run 1 "$suite" --filter 'bytes/*'
says ' numbers\[0\] +1.*i +-1.*i$'
says ': 1 test agrees?'
WRONG_FROM=300 run 1 "$suite" --filter 'bytes/*'
says 'complex_float/scalar: numbers differs from the record'
says 'complex_double/scalar: numbers differs from the record'

export TIERPARITY_AGAINST=$scratch/record
TIERPARITY_RECORD=$TIERPARITY_AGAINST run 0 env -u TIERPARITY_AGAINST "$suite" --filter 'limits/*'
SHARE=0.99 run 0 "$suite" --filter 'limits/*'
says ': 4 tests agree'
lacks 'not compared'
SHARE=3000 ONLY_ONE=1 run 1 "$suite" --filter 'limits/*'
for name in norm abs_each modulus; do
    says "$name/scalar: . differs from the record, which has only a summary of its 140000 values"
done
says ' a \+ 1 +a \+ 2$'
