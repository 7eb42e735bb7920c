#!/usr/bin/env bash
# How bootstrap installs packages, against stand-ins for apt-get, dpkg-query, id and sudo.
# shellcheck source=tests/cli/expect.sh
. "${srcdir:?}/tests/cli/expect.sh"
mkdir "$scratch/bin"
cd "$scratch/bin"
for tool in bash dirname echo env sort xargs; do
    ln -s "$(type -P $tool)" .
done

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

bootstrap() {
    : >"$scratch/calls"
    PATH=$scratch/bin "$srcdir/bootstrap" "$@"
    cat "$scratch/calls"
}

run 0 bootstrap install build
says 'has no apt-get'
says ' libcriterion-dev '

stand_in apt-get "echo apt-get \$* >>'$scratch/calls'"
stand_in dpkg-query 'case $* in *jansson*) exit 1;; *xxhash*) echo config-files;; *) echo installed; esac'
stand_in id 'echo 0'
run 0 bootstrap install build
says '^Installing: libjansson-dev libxxhash-dev$'
says '^apt-get .*install .*recommends libjansson-dev libxxhash-dev$'
run 0 bootstrap install autotools
lacks .

# A renamed package is installed by the name that the system knows.
stand_in dpkg-query 'case $* in *volk*) exit 1;; *) echo installed; esac'
for name in libvolk-dev libvolk2-dev; do
    stand_in apt-cache "[ \$2 = $name ] && echo Package: $name"
    run 0 bootstrap install optional
    says "^apt-get .*recommends $name\$"
done
stand_in dpkg-query 'case $* in *jansson*) exit 1;; *) echo installed; esac'

stand_in id 'echo 1000'
run 1 env PATH="$scratch/bin" "$srcdir/bootstrap" install build
says 'there is no sudo'
stand_in sudo "echo sudo \$* >>'$scratch/calls'"
run 0 bootstrap install build
says '^sudo .*apt-get .*install .*libjansson-dev'
lacks '^apt-get'

run 1 "$srcdir/bootstrap" install everything
says "no group of packages is called 'everything'"
run 2 "$srcdir/bootstrap"
says '^Usage'
