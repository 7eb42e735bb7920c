#!/usr/bin/env bash
# A racing first call is no data race to ThreadSanitizer.
set -euo pipefail
: "${srcdir:?}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
read -ra compile <<<"${CC:?} -O1 -g -pthread -fsanitize=thread -D_GNU_SOURCE"

if ! { "${compile[@]}" -x c - -o "$work/empty" <<<'int main(void) { return 0; }' &&
    "$work/empty"; }; then
    echo "ThreadSanitizer does not work here"
    exit 77
fi

"${compile[@]}" -I"$srcdir"/{include,src,tests} "$srcdir/tests/tier/race.c" \
    "$srcdir"/src/tier/{detect,dispatch,table}.c "$srcdir/src/arch/$(uname -m)/cpu.c" -o "$work/race"
TSAN_OPTIONS=atexit_sleep_ms=0 "$work/race"
