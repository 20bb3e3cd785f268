#!/bin/sh
# Runs `isogloss` in an image, with the kernels that were compiled when the image was built.
set -eu

# Numba reads its cache only from a folder that it can write, and the image is read-only.
export XDG_CACHE_HOME=/tmp/cache NUMBA_CACHE_DIR=/tmp/cache/numba
mkdir -p "$NUMBA_CACHE_DIR"
if [ -d /opt/cache ]; then cp -R /opt/cache/. "$XDG_CACHE_HOME"; fi

# The cache is kept by processor. Naming a family makes the builder's valid on other machines.
if grep -qw avx2 /proc/cpuinfo; then NUMBA_CPU_NAME=x86-64-v3; else NUMBA_CPU_NAME=generic; fi
export NUMBA_CPU_NAME NUMBA_CPU_FEATURES=

exec /opt/isogloss/bin/isogloss "$@"
