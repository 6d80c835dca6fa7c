# shellcheck shell=bash
# Sourced by each test script, whose argument is the build folder. Leaves it in an empty temporary folder.
set -euo pipefail

build=$(realpath "$1")
source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export build source_dir PATH="$build:$PATH"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export EDGEMATCH_TUNING="$work/tuning.json"
export EDGEMATCH_DEVICE=${EDGEMATCH_DEVICE:-cpu}

# A CMake build type with no flags, which compiles several times as fast. It suits tests of packaging.
export unoptimised=None

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# CI must run everything, so there a reason to skip is a failure.
skip() {
  [ -z "${EDGEMATCH_NO_SKIPS:-}" ] || fail "cannot skip: $*"
  echo "SKIPPED: $*"
  exit 77
}

need() {
  for tool in "$@"; do
    command -v "$tool" > /dev/null || skip "$tool is not installed"
  done
}

same() { [ "$1" = "$2" ] || fail "line ${BASH_LINENO[0]}: got '$1', expected '$2'"; }

# Runs a command that must end with this status. Its output is left in the files out and err.
exits() {
  local expected=$1 status=0
  shift
  "$@" > out 2> err || status=$?
  [ "$status" = "$expected" ] || fail "$* ended with $status, expected $expected: $(cat err)"
}

mentions() { grep -qF -- "$2" "$1" || fail "line ${BASH_LINENO[0]}: no '$2' in: $(head -c 2000 "$1")"; }

# Prints the first block of code in this language on a page of the manual.
code_in() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" "$source_dir/$1"; }

# Makes this folder a git repository of the source, uncommitted changes included.
copy_source() {
  mkdir "$1"
  cp -r "$source_dir"/{CMakeLists.txt,LICENSE,README.md,.gitignore,include,lib,kernels,examples,tests,data,docs} "$1"
  git -C "$1" init -q -b main
  git -C "$1" clean -fdXq
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email=test@localhost commit -qm 'Copy the source'
}

# The functions that the C header declares.
c_functions() { grep -oP '\bedgematch_\w+(?=\()' "$source_dir/include/edgematch/edgematch.h" | sort -u; }

counts() { jq -r '"\(.status) \(.solutions) \(.distinct) \(.nodes)"'; }

# Waits up to two minutes for a command to succeed.
wait_for() {
  for _ in $(seq 1200); do
    if "$@" 2> /dev/null; then return; fi
    sleep 0.1
  done
  fail "gave up waiting for: $*"
}

# Starts this script again in a network namespace that has only a loopback interface.
isolate_network() {
  need unshare ip
  if [ -z "${ISOLATED:-}" ]; then
    unshare --net --pid --fork --mount-proc true 2> /dev/null || skip "a network namespace needs root"
    ISOLATED=1 unshare --net --pid --fork --kill-child --mount-proc bash "$source_dir/tests/scripts/$1" "$build"
    exit
  fi
  ip link set lo up
}

# The exact kernels that can run with this option.
kernels_for() { if [ "$1" = --pruning=look-ahead ]; then dump_kernel look-ahead; else dump_kernel all; fi; }
