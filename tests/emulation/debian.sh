# shellcheck shell=bash
# Downloads Debian packages without root and without touching the system's own package state.

# private_apt STATE-FOLDER ARCHITECTURE apt-get|apt-cache ARGUMENT...
# Sees the system's sources, or the folder's own, for one architecture, as if nothing were installed.
private_apt() {
    local state=$1 architecture=$2 program=$3
    shift 3
    if [[ -f $state/sources.list ]]; then
        set -- -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- "$@"
    fi
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    touch "$state/status"
    "$program" -qq -o Dir::State="$state" -o Dir::State::status="$state/status" \
        -o Dir::Cache="$state" -o APT::Architecture="$architecture" \
        -o APT::Architectures::="$architecture" -o APT::Sandbox::User="$(id -un)" \
        -o Debug::NoLocking=true "$@"
}

# use_debian_13 STATE-FOLDER
# Gives that folder sources of its own: Debian 13, from the system's mirror. Debian 12 has no riscv64.
use_debian_13() {
    local mirror keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016 # The fields are apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$1"
    echo "deb [signed-by=$keyring] ${mirror:-http://deb.debian.org/debian} trixie main" >"$1/sources.list"
}

# private_update STATE-FOLDER ARCHITECTURE
# One unreachable source fails the update, though the others may hold all that we need.
private_update() {
    private_apt "$1" "$2" apt-get update -o Acquire::Languages=none || true
}
