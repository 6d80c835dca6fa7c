# shellcheck shell=bash
# Shared by examples/run.sh and tests/run.sh, which source it at the top of the checkout.

# shellcheck disable=SC2034
build_packages=(g++ make cmake ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd nlohmann-json3-dev
  libcli11-dev libboost-dev)
# shellcheck disable=SC2034
python_packages=(python3-dev python3-venv python3-wheel python3-skbuild python3-pybind11 python3-numpy ninja-build)
# shellcheck disable=SC2034
windows_packages=(g++-mingw-w64-x86-64-posix wine64 unzip)

install_missing() {
  if ! command -v apt-get > /dev/null; then
    echo "There is no apt-get here, so check that these are installed: $*" >&2
    return
  fi
  local missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

build() {
  cmake -S . -B build "$@"
  cmake --build build --parallel "$(nproc)"
}
