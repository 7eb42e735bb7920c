# shellcheck shell=bash
# For the tests of an installed tierparity, which `make installcheck` runs in an empty folder.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
export PKG_CONFIG_PATH=${pkgconfigdir:?}${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
export TIERPARITY_EFFORT=quick
unset MAKEFLAGS MFLAGS
cp -r "$srcdir/examples/consumers/." "$srcdir/examples/demo" "$scratch"
chmod -R u+w "$scratch"
cd "$scratch" || exit

has() {
    command -v "$1" >/dev/null || echo "NOT CHECKED: $1 is not installed"
    command -v "$1" >/dev/null
}

# once PATTERN
once() {
    [[ $(grep -Ec -- "$1" "$output") == 1 ]] || give_up "not exactly one line matches: $1"
}

# with_fault COMMAND...: meanwhile, the consumers' library gives another result on each tier.
with_fault() {
    cp library/gain.c gain.correct
    sed -i 's/TP_CALL(scale, out, in, factor/& + (float)tp_current_tier()/' library/gain.c
    "$@"
    cp gain.correct library/gain.c
}

# build COMPILER ARGUMENT...: makes ./suite, without a warning. $module is the one that it links.
build() {
    # shellcheck disable=SC2046 # The flags are words.
    run 0 "$@" -Wall -Wextra -Wpedantic -Werror -ffp-contract=off -o suite $(pkg-config --cflags --libs "${module:-tierparity}")
}
