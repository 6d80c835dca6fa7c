# shellcheck shell=bash
# Shared by examples/run.sh and tests/run.sh, which source it at the top of the checkout.

# shellcheck disable=SC2034
build_packages=(g++ make cmake ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd nlohmann-json3-dev
  libcli11-dev libboost-dev)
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

# Ubuntu 22.04 and Debian 11 have such a pocl.
warn_of_old_pocl() {
  local version
  version=$(dpkg-query -W -f '${Version}' pocl-opencl-icd 2> /dev/null) || return 0
  if [ -n "$version" ] && dpkg --compare-versions "$version" lt 3; then
    echo "This system's pocl $version is too old: it builds no kernel on recent CPUs, such as AMD's Zen 3." >&2
    echo "A GPU does not need it. For the CPU, see \"An old pocl\" in docs/drivers.md." >&2
  fi
}

build() {
  warn_of_old_pocl
  cmake -S . -B build "$@"
  cmake --build build --parallel "$(nproc)"
}
