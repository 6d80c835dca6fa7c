// Ledgers on the file systems of clusters. This file defines the system calls in which those differ.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdarg>

#include "ledger/ledger_file.hpp"
#include "support.hpp"

namespace {

struct FileSystem {
  /// What locking fails with, or 0.
  int lock_error = 0;
  /// As on SMB, locked bytes can be read only through the descriptor that locked them.
  bool locks_are_mandatory = false;
};

FileSystem file_system;
int locked_descriptor = -1;
off_t first_locked_byte = 0;

struct Mounted {
  explicit Mounted(FileSystem mounted) { file_system = mounted; }
  ~Mounted() {
    file_system = {};
    locked_descriptor = -1;
  }
};

bool is_locked_out(int file) {
  struct stat reader {};
  struct stat holder {};
  return file != locked_descriptor && fstat(locked_descriptor, &holder) == 0 && fstat(file, &reader) == 0 &&
         reader.st_dev == holder.st_dev && reader.st_ino == holder.st_ino &&
         first_locked_byte < reader.st_size;
}

}  // namespace

extern "C" int fcntl(int file, int command, ...) {
  va_list arguments;
  va_start(arguments, command);
  void* argument = va_arg(arguments, void*);
  va_end(arguments);
  if (command == F_OFD_SETLK && file_system.lock_error != 0) {
    errno = file_system.lock_error;
    return -1;
  }
  const int status =
      reinterpret_cast<int (*)(int, int, ...)>(dlsym(RTLD_NEXT, "fcntl"))(file, command, argument);
  if (command == F_OFD_SETLK && status == 0 && file_system.locks_are_mandatory) {
    locked_descriptor = file;
    first_locked_byte = static_cast<struct flock*>(argument)->l_start;
  }
  return status;
}

extern "C" ssize_t read(int file, void* into, size_t size) {
  if (locked_descriptor < 0 || !is_locked_out(file))
    return reinterpret_cast<ssize_t (*)(int, void*, size_t)>(dlsym(RTLD_NEXT, "read"))(file, into, size);
  errno = EACCES;
  return -1;
}

namespace test {
namespace {

using detail::LedgerFile;

void check_resumes() {
  const auto ledger = fresh_path();
  Solver solver(on_device());
  const Result whole = solver.count(small_puzzle());
  CHECK_FALSE(solver.count(small_puzzle(), {.shard = {1, 2}, .ledger = ledger}).whole);
  CHECK(solver.count(small_puzzle(), {.ledger = ledger}).nodes == whole.nodes);
  locked_descriptor = -1;
  CHECK(merge_ledgers({ledger}).nodes == whole.nodes);
}

int records_in(LedgerFile& ledger) {
  int records = 0;
  ledger.read([&](std::string_view) { ++records; });
  return records;
}

}  // namespace

TEST_CASE("with no locks, as on Lustre, a ledger works and a second writer harms nothing", "[faults]") {
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP, EINVAL}) {
    const Mounted mounted({.lock_error = error});
    check_resumes();

    const auto path = fresh_path();
    LedgerFile first(path, LedgerFile::Access::append);
    LedgerFile second(path, LedgerFile::Access::append);
    CHECK(records_in(first) + records_in(second) == 0);
    first.append("one");
    CHECK(error_of([&] { second.append("other"); }) == Mentions{"another search is writing to it"});
    first.append("two");
    CHECK(records_in(first) == 2);
  }
  const Mounted mounted({.lock_error = EIO});
  CHECK(error_of([] { return LedgerFile(fresh_path(), LedgerFile::Access::append); }) ==
        Mentions{"cannot lock"});
}

TEST_CASE("on SMB, a ledger that is being written keeps out writers but not readers", "[faults]") {
  const Mounted mounted({.locks_are_mandatory = true});
  check_resumes();

  const auto path = fresh_path();
  LedgerFile writer(path, LedgerFile::Access::append);
  writer.append("one");
  LedgerFile reader(path, LedgerFile::Access::read);
  CHECK(records_in(reader) == 1);
  CHECK(error_of([&] { return LedgerFile(path, LedgerFile::Access::append); }) ==
        Mentions{"another search is writing to it"});

  // The simulation does keep readers out of bytes that are locked.
  first_locked_byte = 0;
  CHECK(error_of([&] { return records_in(reader); }) != "nothing was thrown");
}

}  // namespace test
