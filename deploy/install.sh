#!/bin/sh
# install.sh PINS: installs the wheel in /opt/isogloss, with only the dependencies in those pins.
set -eu
export UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 VIRTUAL_ENV=/opt/isogloss
uv venv "$VIRTUAL_ENV"
uv pip install --system-certs --require-hashes -r "requirements/$1.txt"
uv pip install --no-deps dist/*.whl
cp start.sh "$VIRTUAL_ENV"
