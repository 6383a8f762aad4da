# shellcheck shell=bash
# Installing what a script lacks from Debian's or Ubuntu's packages. The scripts source this file.

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

update_package_lists() {
    if [[ ! ${package_lists_updated-} ]]; then
        echo "Updating the package lists" >&2
        as_root apt-get update -qq >&2
        package_lists_updated=yes
    fi
}

# offered_versions PREFIX [SUFFIX]: each N, in rising order, for which apt has PREFIX-N-SUFFIX.
offered_versions() {
    apt-cache pkgnames "$1-" | sed -n "s/^$1-\([0-9]\+\)${2:+-$2}\$/\1/p" | sort -n
}

install_packages() {
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        update_package_lists
        echo "Installing missing packages: ${missing[*]}" >&2
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}

# Whether the package is installed, or this distribution has it.
is_offered() {
    is_installed "$1" && return
    update_package_lists
    grep -qxF "$1" <<<"$(apt-cache pkgnames "$1")"
}

# Installs what building and running cufix needs, and the packages named.
install_build_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This script installs Debian or Ubuntu packages. For other systems," \
            "docs/installing.md lists what to install and how to build." >&2
        exit 2
    fi
    local packages=(gcc libc6-dev make cmake git libjansson-dev libyaml-dev uthash-dev "$@")
    if ! compgen -G '/usr/lib/llvm-*/include/clang-c' | grep -qE -- '-(1[4-9]|[2-9].)/'; then
        update_package_lists
        packages+=("libclang-$(offered_versions libclang dev | tail -n 1)-dev")
    fi
    install_packages "${packages[@]}"
}
