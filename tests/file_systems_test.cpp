// Ledgers on the file systems of clusters. This file defines the system calls in which those differ.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "ledger/ledger_file.hpp"
#include "support.hpp"

namespace {

struct FileSystem {
  /// What `flock` fails with, or 0.
  int lock_error = 0;
  /// A file that `flock` has locked can be read only through the descriptor that locked it.
  bool locks_are_mandatory = false;
  bool says_it_is_smb = false;
};

FileSystem file_system;
int locked_descriptor = -1;

struct Mounted {
  explicit Mounted(FileSystem mounted) { file_system = mounted; }
  ~Mounted() {
    file_system = {};
    locked_descriptor = -1;
  }
};

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool is_locked_out(int file) {
  struct stat reader {};
  struct stat holder {};
  return file != locked_descriptor && fstat(locked_descriptor, &holder) == 0 && fstat(file, &reader) == 0 &&
         reader.st_dev == holder.st_dev && reader.st_ino == holder.st_ino;
}

}  // namespace

extern "C" int flock(int file, int operation) noexcept {
  if (file_system.lock_error != 0) {
    errno = file_system.lock_error;
    return -1;
  }
  const int status = reinterpret_cast<int (*)(int, int)>(dlsym(RTLD_NEXT, "flock"))(file, operation);
  if (status == 0 && file_system.locks_are_mandatory) locked_descriptor = file;
  return status;
}

extern "C" ssize_t read(int file, void* into, size_t size) {
  if (locked_descriptor < 0 || !is_locked_out(file)) return real(read, "read")(file, into, size);
  errno = EACCES;
  return -1;
}

extern "C" int fstatfs(int file, struct statfs* status) noexcept {
  const int result = real(fstatfs, "fstatfs")(file, status);
  if (file_system.says_it_is_smb) status->f_type = 0xFE534D42;
  return result;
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
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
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

TEST_CASE("where locks are mandatory, a search reads its own ledger", "[faults]") {
  const Mounted mounted({.locks_are_mandatory = true});
  check_resumes();

  // The simulation does keep others out.
  const auto path = fresh_path();
  LedgerFile writer(path, LedgerFile::Access::append);
  writer.append("one");
  LedgerFile reader(path, LedgerFile::Access::read);
  CHECK(error_of([&] { return records_in(reader); }) != "nothing was thrown");
}

TEST_CASE("on SMB, a ledger that is being written keeps out writers but not readers", "[faults]") {
  const Mounted mounted({.locks_are_mandatory = true, .says_it_is_smb = true});
  check_resumes();

  const auto path = fresh_path();
  LedgerFile writer(path, LedgerFile::Access::append);
  writer.append("one");
  LedgerFile reader(path, LedgerFile::Access::read);
  CHECK(records_in(reader) == 1);
  CHECK(error_of([&] { return LedgerFile(path, LedgerFile::Access::append); }) ==
        Mentions{"another search is writing to it"});
}

}  // namespace test
