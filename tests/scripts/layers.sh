#!/usr/bin/env bash
# Every include points the way that docs/source.md says, no type is defined twice, and no wait is unsafe on Windows.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

# Besides itself and the public headers, a folder of lib/ may include only these.
declare -A may_use=(
  [platform]=''
  [model]='platform'
  [options]='model'
  [formats]='platform model options'
  [plan]='platform model formats'
  [ledger]='platform model formats plan'
  [opencl]='platform model'
  [dispatch]='platform model formats opencl'
  [states]='platform model plan dispatch'
  [exact]='platform model formats plan ledger opencl dispatch states kernels/exact'
  [guided]='platform model formats plan ledger opencl dispatch exact kernels/guided'
  [solver]='platform model formats plan ledger opencl dispatch states exact guided'
)

is_allowed() {
  local file=$1 header=$2 folder
  folder=${file#lib/}
  folder=${folder%%/*}
  case $header in
    *../*) false ;;
    ?edgematch/*) true ;;
    '<pybind11/'*) [ "$folder" = python ] ;;
    '<CL/'*) [ "$folder" = opencl ] ;;
    # The standard library's headers have no `.h`, so these are the operating system's.
    '<'*.h'>' | '<csignal>') [ "$folder" = platform ] || [[ $file == examples/cli/*/system.cpp ]] ;;
    '<'*/*) [ "$folder" != include ] ;;
    '<'*) true ;;
    *)
      header=${header//\"/}
      if [ "$folder" = examples ]; then
        [ -f "examples/cli/$header" ]
      elif [ "$folder" = c ] || [ "$folder" = python ]; then
        [ -f "$(dirname "$file")/$header" ] || [ "$folder $header" = 'python options/result_fields.hpp' ]
      else
        [[ $header == kernels/* ]] && header=${header%/*} || header=${header%%/*}
        [[ -v may_use[$folder] && " $folder ${may_use[$folder]} " == *" $header "* ]]
      fi
      ;;
  esac
}

wrong_includes() {
  grep -rE --include='*.[ch]pp' '^\s*#\s*include' include lib examples |
    sed -E 's/:\s*#\s*include\s*(\S+).*/ \1/' |
    while read -r file header; do is_allowed "$file" "$header" || echo "$file $header"; done
}

cp -r "$source_dir"/{include,lib,examples} .
same "$(wrong_includes)" ''

# Each kind of wrong include is caught.
mkdir lib/unlisted
planted='examples/cli/main.cpp "plan/plan.hpp"
examples/cli/output.cpp <unistd.h>
include/edgematch/count.hpp <boost/crc.hpp>
include/edgematch/solver.hpp "model/grid.hpp"
lib/c/solver.cpp "exact/jobs/jobs.hpp"
lib/dispatch/dispatcher.cpp "guided/pass.hpp"
lib/exact/audit.cpp <CL/opencl.hpp>
lib/exact/task_pool.cpp "guided/pass.hpp"
lib/guided/merit.cpp "kernels/exact/launch.h"
lib/ledger/merge.cpp <sys/file.h>
lib/model/text.cpp "model/../plan/tree.hpp"
lib/plan/tree.hpp "exact/jobs/jobs.hpp"
lib/python/binding/formats.cpp "formats/table.hpp"
lib/unlisted/new.cpp "model/grid.hpp"'
while read -r file header; do echo "#include $header" >> "$file"; done <<< "$planted"
same "$(wrong_includes | LC_ALL=C sort)" "$planted"

# MinGW's standard library builds these on a wait that can miss its wake-up. lib/c/call.hpp guards its own use.
unsafe_waits() {
  grep -rlE --include='*.[ch]pp' 'condition_variable_any|stop_callback|<(semaphore|latch|barrier)>' lib examples |
    LC_ALL=C sort | xargs
}
same "$(unsafe_waits)" lib/c/call.hpp
echo 'std::condition_variable_any tick;' >> examples/cli/waiting.cpp
same "$(unsafe_waits)" 'examples/cli/waiting.cpp lib/c/call.hpp'

# Kernels include each other by name alone, so no two may share one, and each search keeps to its own.
cd "$source_dir/kernels"
same "$(find . -type f -printf '%f\n' | sort | uniq -d)" ''
for file in */*; do
  sed -n 's/^#include "\(.*\)"/\1/p' "$file" | while read -r name; do
    [ -f "${file%/*}/$name" ] || [ -f "shared/$name" ] || fail "$file includes $name"
  done
done
cd "$work"

# The library's headers share a namespace. If two define one name, the linker silently mixes the two types.
types_defined_twice() {
  grep -rhoE --include='*.hpp' --exclude-dir={c,python} '^(struct|class|enum class) \w+ [{:]' lib | awk '{ print $(NF - 1) }' | sort | uniq -d
}
same "$(types_defined_twice)" ''
echo 'struct Tree {' | tee -a lib/model/grid.hpp >> lib/plan/plan.hpp
same "$(types_defined_twice)" Tree
