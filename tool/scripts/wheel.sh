#!/usr/bin/env bash
# Installs the missing packages, and builds a wheel that brings its own libclang. Prints its path.
# usage: wheel.sh [FOLDER]     The default is dist/.
#
# All of the wheel lands under the prefix, so bin/cufix is the binary itself and starts no Python:
#   lib/cufix/                 the libraries, which auditwheel copies in
#   lib/cufix/clang/           clang's own headers, where tool/clang/resource.c looks first
#   share/doc/cufix/bundled/   the licence notices of both
set -euo pipefail
shopt -s inherit_errexit
root=$(realpath "$(dirname "$0")/../..")
folder=$(realpath -m "${1:-$root/dist}")
source "$root/tool/scripts/packages.sh"

python_tools=(auditwheel==6.8.2 patchelf==0.19.3.0 wheel==0.48.0)
size_limit=100000000

# The path of each shared library that the binary loads.
libraries_of() {
    ldd "$1" | awk '$2 == "=>" { print $3 }'
}

# stand_in NAME PREFIX: a library with the functions PREFIX* that libLLVM asks for, which trap.
stand_in() {
    local symbols
    symbols=$(nm --dynamic --undefined-only "$llvm" | awk -v name="^$2" '$2 ~ name { print $2 }')
    [[ $symbols ]] || return 0

    # xmlNewDoc@LIBXML2_2.4.30
    awk -F @ '{ print "void " $1 "(void) { __builtin_trap(); }" }' <<<"$symbols" >"$work/empty.c"
    awk -F @ '{ print ($2 ? $2 : "UNUSED") " {};" }' <<<"$symbols" | sort -u >"$work/versions"
    local soname
    soname=$(patchelf --print-needed "$llvm" | grep "^$1\.")
    gcc -shared -fPIC "$work/empty.c" -o "$stand_ins/$soname" \
        "-Wl,-soname,$soname,--version-script,$work/versions"
}

# The Debian package of each library that goes into the wheel.
bundled_packages() {
    local library
    for library in $(LD_LIBRARY_PATH=$stand_ins libraries_of "$prefix/bin/cufix"); do
        case $library in
        "$stand_ins"/*) ;;
        */libc.so.* | */libm.so.* | */libgcc_s.so.* | */libstdc++.so.* | */libz.so.*) ;; # manylinux
        *)
            library=$(realpath "$library")
            dpkg-query --search "*${library#/usr}" | cut -d : -f 1 # dpkg may know it under /lib
            ;;
        esac
    done
}

# copy_notices PACKAGE...: with the common licences, to which Debian's notices only refer.
copy_notices() {
    local notices=$prefix/share/doc/cufix/bundled package
    mkdir -p "$notices/common-licenses"
    for package; do
        cp "/usr/share/doc/$package/copyright" "$notices/$package.copyright"
    done
    dpkg-query --show "$@" >"$notices/packages"
    cp "$root/tool/packaging/bundled.txt" "$notices/README"

    local licence
    for licence in /usr/share/common-licenses/*; do
        if grep -qF "$licence" "$notices"/*.copyright; then
            cp "$licence" "$notices/common-licenses"
        fi
    done
}

install_build_packages binutils ca-certificates python3-venv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
/usr/bin/python3 -m venv "$work/python"
PATH=$work/python/bin:$PATH
pip install --quiet --disable-pip-version-check "${python_tools[@]}" >&2

echo "Building cufix" >&2
pip wheel --quiet --disable-pip-version-check --wheel-dir "$work/linked" "$root" >&2
wheel unpack --dest "$work/unpacked" "$work"/linked/*.whl >/dev/null
release=$(basename "$work"/unpacked/*) # cufix-0.1.0
prefix=$work/unpacked/$release/$release.data/data

llvm=$(libraries_of "$prefix/bin/cufix" | grep /libLLVM)
clang=$(libraries_of "$prefix/bin/cufix" | sed -n 's|.*/libclang-\([0-9]*\)\..*|\1|p')
echo "Bundling libclang $clang" >&2
mkdir -p "$prefix/lib/cufix/clang/$clang"
cp -RL "/usr/lib/llvm-$clang/lib/clang/$clang"*/include "$prefix/lib/cufix/clang/$clang"

# LLVM links Z3 for its static analyser, and libxml2, with ICU, to merge Windows manifests. A parse
# calls neither, and their 56 MiB would take the hook past the 250 MiB that pre-commit.ci allows.
stand_ins=$work/stand-ins
mkdir "$stand_ins"
stand_in libz3 Z3_
stand_in libxml2 xml

bundled=$(bundled_packages)
# shellcheck disable=SC2086 # a package a word
copy_notices $bundled "libclang-common-$clang-dev" uthash-dev

mkdir "$work/packed"
wheel pack --dest-dir "$work/packed" "$work/unpacked/$release" >/dev/null
AUDITWHEEL_LD_LIBRARY_PATH=$stand_ins auditwheel repair --wheel-dir "$work/repaired" \
    --lib-sdir="${release#cufix}.data/data/lib/cufix" "$work"/packed/*.whl

name=$(basename "$work"/repaired/*.whl)
size=$(stat --format=%s "$work/repaired/$name")
if ((size >= size_limit)); then
    echo "$name has $size bytes, and the limit is $size_limit." >&2
    exit 1
fi
install -D --mode=644 "$work/repaired/$name" "$folder/$name"
echo "$folder/$name"
