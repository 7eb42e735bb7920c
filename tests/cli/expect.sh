# shellcheck shell=bash
# Assertions on a command's status and output, for the tests of the command and the emulators.
set -euo pipefail
: "${srcdir:?}" "${builddir:?}"
export LC_ALL=C
unset "${!TIERPARITY_@}" "${!CRITERION_@}"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
output=$scratch/output

give_up() {
    cat "$output"
    echo "FAILED at line ${BASH_LINENO[-2]}: $*"
    exit 1
}

# run STATUS COMMAND...: keeps the output for `says` and `lacks`.
run() {
    local expected=$1 status=0
    shift
    echo "+ $*"
    "$@" >"$output" 2>&1 || status=$?
    ((status == expected)) || give_up "the status is $status, not $expected"
}

says() {
    grep -Eq -- "$1" "$output" || give_up "no line matches: $1"
}

lacks() {
    ! grep -Eq -- "$1" "$output" || give_up "a line matches: $1"
}

skip() {
    echo "Skipped: $*"
    exit 77
}

tierparity() {
    "$builddir/tierparity" "$@"
}

# The sanitizers' shadow memory is more than qemu can map.
need_qemu_x86_64() {
    [[ $(uname -m) == x86_64 ]] || skip "the host is not x86-64"
    command -v qemu-x86_64 >/dev/null || skip "qemu-user is not installed"
    ! grep -q __asan_init "$builddir/tierparity" || skip "this build is sanitized"
}
