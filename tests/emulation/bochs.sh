#!/usr/bin/env bash
# Runs a program in Debian's Bochs, which emulates AVX-512, and returns its output and exit status.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/emulation/debian.sh
. "$here/debian.sh"

usage() {
    cat <<END
Usage: bochs.sh [--cpu MODEL] [--with PATH]... [--timeout SECONDS] SUITE [ARGUMENT...]

  --cpu MODEL        corei7_icelake_u (avx512icl; the default), corei7_skylake_x (avx512), or
                     another that 'bochs --help cpu' lists
  --with PATH        also copy this file or folder into the machine, at the same path
  --timeout SECONDS  give up after this long (default $timeout)

The machine holds the suite, its libraries, BusyBox and the TIERPARITY_* and CRITERION_* variables.
Standard error arrives on standard output. The exit status is the suite's, or $trouble if it gave none.
END
}

trouble=125
fail() {
    echo "bochs.sh: $*" >&2
    exit $trouble
}

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tierparity
kernel=$cache/vmlinuz
model=corei7_icelake_u
timeout=3600
extras=()

require() {
    local need
    for need in bochs:bochs busybox:busybox-static cpio:cpio xorriso:xorriso \
        /usr/lib/ISOLINUX/isolinux.bin:isolinux /usr/share/bochs/BIOS-bochs-latest:bochsbios; do
        [[ -f ${need%:*} ]] || command -v "${need%:*}" >/dev/null ||
            fail "Debian's ${need#*:} is missing; './bootstrap install bochs' installs all it needs"
    done
}

# Installing the kernel's package would make it one of this machine's own.
fetch_kernel() {
    local package
    echo "bochs.sh: downloading Debian's cloud kernel into $cache" >&2
    private_update "$work/apt" amd64
    package=$(private_apt "$work/apt" amd64 apt-cache show --no-all-versions linux-image-cloud-amd64 |
        sed -n 's/^Depends: \([^ ]*\).*/\1/p')
    (cd "$work" && private_apt "$work/apt" amd64 apt-get download "$package")
    mkdir -p "$cache"
    dpkg-deb --fsys-tarfile "$work"/*.deb | tar -xO --wildcards './boot/vmlinuz-*' >"$kernel.$$"
    mv "$kernel.$$" "$kernel"
}

# Copies a file or folder into the machine, with the libraries of the programs in it.
pack() {
    local file
    mkdir -p "$root$(dirname "$1")"
    cp -RLT "$1" "$root$1"
    { find -L "$1" -type f -executable -exec ldd {} \; 2>/dev/null || true; } |
        sed -n 's,^\t\(.* => \)\?\(/.*\) (0x.*,\2,p' | sort -u | while read -r file; do
        install -D "$file" "$root$file"
    done
}

# One word for the machine's shell.
quote() {
    printf "'%s' " "${1//\'/\'\\\'\'}"
}

# The kernel's messages go to the first serial port, the output to the second, the status to the
# third. Closing a port waits until it has sent everything.
write_init() {
    local word
    cat <<END
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs dev /dev
mkdir /dev/shm
stty -F /dev/ttyS1 raw 115200
stty -F /dev/ttyS2 raw 115200
export PATH=/bin
END
    for word in "${!TIERPARITY_@}" "${!CRITERION_@}" "${!LD_LIBRARY_PATH@}"; do
        echo "export $(quote "$word=${!word}")"
    done
    printf 'cd %s\n{ ' "$(quote "$PWD")"
    for word; do
        quote "$word"
    done
    cat <<'END'
</dev/null 2>&1; echo $? >/status; } | cat >/dev/ttyS1
cat /status >/dev/ttyS2
poweroff -f
END
}

make_disc() {
    mkdir -p "$work/disc"
    (cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$work/disc/initrd"
    cp "$kernel" /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 \
        "$work/disc"
    # Linux rejects Bochs's sizes for compacted XSAVE state, and would then turn AVX off.
    cat >"$work/disc/isolinux.cfg" <<END
default linux
label linux
kernel vmlinuz
append initrd=initrd console=ttyS0,115200 quiet panic=-1 mitigations=off nokaslr cryptomgr.notests \
noxsaves clearcpuid=xsavec,xsaves,pku,fsrm
END
    xorriso -report_about SORRY -as mkisofs -o "$work/disc.iso" -b isolinux.bin -no-emul-boot \
        -boot-load-size 4 -boot-info-table "$work/disc" 2>"$work/bochs.out" ||
        fail "cannot make the boot disc: $(<"$work/bochs.out")"
}

boot() {
    # Bochs 3.0 looks for this under a name that Debian does not give it.
    local video=(/usr/share/bochs/VGABIOS-lgpl-latest*)
    cat >"$work/bochsrc" <<END
cpu: model=$model, ips=100000000, reset_on_triple_fault=0
megs: 1024
clock: sync=none
vgaromimage: file=${video[0]}
display_library: term
sound: driver=dummy
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console
com2: enabled=1, mode=file, dev=output
com3: enabled=1, mode=file, dev=status
log: /dev/null
panic: action=fatal
END
    # Debian's Bochs starts in its debugger.
    echo continue >"$work/debugger"
    touch "$work"/{console,output,status}
    (cd "$work" && TERM=vt100 exec timeout -s KILL "$timeout" bochs -q -f bochsrc -rc debugger) \
        </dev/null >"$work/bochs.out" 2>&1 &
    machine=$!
    tail -c +1 -f -s 0.2 --pid "$machine" "$work/output" &
    wait 2>/dev/null
    machine=
}

# shellcheck disable=SC2317 # The trap calls it.
clean_up() {
    [[ -z $machine ]] || kill -KILL -- "-$machine" 2>/dev/null || true
    rm -rf "$work"
}

while [[ ${1-} == -* ]]; do
    case $1 in
    --cpu) model=${2-} ;;
    --with) extras+=("${2-}") ;;
    --timeout) timeout=${2-} ;;
    -h | --help) usage && exit ;;
    *) fail "unknown option '$1'; see --help" ;;
    esac
    shift 2 || fail "$1 needs a value"
done
(($#)) || fail "name a suite to run; see --help"
[[ -f $1 && -x $1 ]] || fail "$1 is not a program"
[[ $timeout =~ ^[1-9][0-9]*$ ]] || fail "--timeout takes a number of seconds, not '$timeout'"
require
bochs --help cpu 2>&1 | grep -Fx -- "$model" >/dev/null ||
    fail "'$model' is no CPU model; 'bochs --help cpu' lists them"
suite=$(realpath -s "$1")
shift

work=$(mktemp -d)
root=$work/root
machine=
trap clean_up EXIT
[[ -s $kernel ]] || fetch_kernel

mkdir -p "$root"/{bin,dev,proc,sys,tmp} "$root$PWD"
cp "$(command -v busybox)" "$root/bin"
# The C library loads libgcc_s by name, when a thread exits.
for path in "$suite" "${extras[@]}" /lib/x86_64-linux-gnu/libgcc_s.so.1; do
    [[ -e $path ]] || fail "$path does not exist"
    pack "$(realpath -s "$path")"
done
write_init "$suite" "$@" >"$root/init"
chmod +x "$root/init"
make_disc
boot

if [[ ! -s $work/status ]]; then
    tail -n 15 "$work/console" "$work/bochs.out" >&2
    fail "the machine stopped, or ran for $timeout s, before the suite ended"
fi
exit "$(<"$work/status")"
