#!/usr/bin/env bash
# Checks that the inexact covariance example fails and is explained, and that the exact one passes.
set -euo pipefail
example=${builddir:?}/examples/covariance/test

if report=$("$example" 2>&1); then
    echo "$report"
    [[ $report == *"not on CPU"* ]] && exit 77
    exit 1
fi
echo "$report"
grep -Eq 'differs from scalar.*shrunk from' <<<"$report"
grep -q 'Likely cause: the order of summation' <<<"$report"
grep -Eq '^covariance/exact .* exact' <<<"$report"
grep -q 'Failing: 1 | Crashing: 0' <<<"$report"
