#include "ledger/ledger_file.hpp"

#include <boost/crc.hpp>
#include <fstream>
#include <iomanip>
#include <system_error>

#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr std::string_view magic = "edgematch-ledger ";
constexpr int latest_version = 4;
constexpr std::size_t checksum_digits = 8;
constexpr const char* has_other_writer = "another search is writing to it";

std::string first_line(int version) { return concat(magic, version, "\n"); }

std::string in_hex(std::uint32_t checksum) {
  return concat(std::hex, std::setw(checksum_digits), std::setfill('0'), checksum);
}

std::uint32_t chained(std::uint32_t previous, std::string_view record) {
  boost::crc_32_type crc;
  crc.process_bytes(in_hex(previous).data(), checksum_digits);
  crc.process_bytes(record.data(), record.size());
  return crc.checksum();
}

std::string line_of(std::uint32_t checksum, std::string_view record, bool is_first) {
  return concat(is_first ? first_line(latest_version) : "", in_hex(checksum), " ", record, "\n");
}

}  // namespace

LedgerFile::LedgerFile(std::filesystem::path path, Access access) : path_(std::move(path)) {
  std::error_code unreadable;
  if (access == Access::read) {
    if (!std::filesystem::is_regular_file(path_, unreadable))
      throw InputError(path_text(path_) + ": there is no such ledger file");
    return;
  }
  try {
    file_.emplace(path_);
  } catch (const std::system_error& error) {
    throw StorageError(concat(path_text(path_), ": cannot open the ledger: ", error.code().message()));
  }
  const std::error_code error = file_->try_lock();
  if (error == std::errc::operation_would_block) refuse(concat("cannot lock the ledger: ", has_other_writer));
  if (error && error != std::errc::not_supported) refuse("cannot lock the ledger: " + error.message());
  known_size_ = file_->size();
}

void LedgerFile::refuse(const std::string& reason) const {
  throw InputError(path_text(path_) + ": " + reason);
}

void LedgerFile::read(const std::function<void(std::string_view)>& visit) {
  good_bytes_ = checksum_ = 0;
  torn_ = false;
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path_, unreadable)) return;
  std::ifstream in(path_, std::ios::binary);
  if (!in) refuse("cannot read the ledger: " + last_error());
  const std::size_t first_line_size = first_line(1).size();
  std::string line(first_line_size, '\0');
  line.resize(in.read(line.data(), std::ssize(line)).gcount());
  int version = 1;
  while (version <= latest_version && !first_line(version).starts_with(line)) ++version;
  if (version > latest_version) {
    refuse(!line.starts_with(magic) ? "this is not an edgematch ledger"
           : line.ends_with('\r')   ? "the ledger's line ends were changed to CRLF; change them back"
                                    : "this ledger's format is from a later release of edgematch");
  }
  torn_ = !line.empty();
  for (std::size_t number = 2; std::getline(in, line); ++number) {
    const bool ended = !in.eof();
    const auto record = std::string_view(line).substr(std::min(line.size(), checksum_digits + 1));
    const std::uint32_t checksum = chained(checksum_, record);
    torn_ = !ended || !line.starts_with(in_hex(checksum) + " ");
    if (torn_) {
      const bool is_last = in.peek() == std::ifstream::traits_type::eof();
      if (is_last && (number > 2 || !ended)) return;
      refuse(concat("line ", number, " of the ledger is damaged: its checksum is wrong"));
    }
    visit(record);
    checksum_ = checksum;
    good_bytes_ += line.size() + 1 + (number == 2 ? first_line_size : 0);
  }
  if (in.bad() && errno == ENOMEM) throw std::bad_alloc();  // the stream caught it
  if (in.bad()) refuse("cannot read the ledger: " + last_error());
}

std::string LedgerFile::text_of(std::string_view record) { return line_of(chained(0, record), record, true); }

void LedgerFile::append(std::string_view record) {
  const std::uint32_t checksum = chained(checksum_, record);
  const std::string text = line_of(checksum, record, good_bytes_ == 0);
  LockedFile& file = file_.value();
  // A lock is not enough: some file systems have none, and some only within one machine.
  if (file.size() != known_size_) refuse(concat("cannot add to the ledger: ", has_other_writer));
  std::error_code error = torn_ ? file.truncate(good_bytes_) : std::error_code{};
  if (!error) error = file.write_and_sync(good_bytes_, text);
  // After a failure, the part of the record that did reach the file is removed if it can be.
  torn_ = error && file.truncate(good_bytes_);
  known_size_ = file.size();
  if (error) {
    throw StorageError(concat(path_text(path_), ": cannot write the ledger: ", error.message(),
                              ". Its earlier records are intact"));
  }
  good_bytes_ += text.size();
  has_appended_ = true;
  checksum_ = checksum;
}

}  // namespace edgematch::detail

bool edgematch::is_ledger(const std::filesystem::path& file) {
  std::error_code unreadable;
  // Reading a pipe or a terminal would wait, and take its data.
  if (!std::filesystem::is_regular_file(file, unreadable)) return false;
  std::string start(detail::magic.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == detail::magic;
}
