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
constexpr std::string_view first_line = "edgematch-ledger 1\n";
constexpr std::size_t checksum_digits = 8;

std::string in_hex(std::uint32_t checksum) {
  return concat(std::hex, std::setw(checksum_digits), std::setfill('0'), checksum);
}

std::uint32_t chained(std::uint32_t previous, std::string_view record) {
  boost::crc_32_type crc;
  crc.process_bytes(in_hex(previous).data(), checksum_digits);
  crc.process_bytes(record.data(), record.size());
  return crc.checksum();
}

}  // namespace

LedgerFile::LedgerFile(std::filesystem::path path, Access access) : path_(std::move(path)) {
  std::error_code unreadable;
  if (access == Access::read) {
    if (!std::filesystem::is_regular_file(path_, unreadable))
      throw InputError(path_.string() + ": there is no such ledger file");
    return;
  }
  try {
    file_.emplace(path_);
  } catch (const std::system_error& error) {
    throw StorageError(concat(path_.string(), ": cannot open the ledger: ", error.code().message()));
  }
  if (const auto error = file_->try_lock()) {
    const bool is_taken = error == std::errc::operation_would_block;
    throw InputError(concat(path_.string(), ": cannot lock the ledger: ",
                            is_taken ? "another search is writing to it" : error.message()));
  }
}

void LedgerFile::read(const std::function<void(std::string_view)>& visit) {
  const auto refuse = [&](const std::string& reason) { throw InputError(path_.string() + ": " + reason); };
  good_bytes_ = checksum_ = 0;
  torn_ = false;
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path_, unreadable)) return;
  std::ifstream in(path_, std::ios::binary);
  if (!in) refuse("cannot read the ledger: " + last_error());
  std::string line(first_line.size(), '\0');
  line.resize(in.read(line.data(), std::ssize(line)).gcount());
  if (!first_line.starts_with(line)) {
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
    good_bytes_ += line.size() + 1 + (number == 2 ? first_line.size() : 0);
  }
  if (in.bad() && errno == ENOMEM) throw std::bad_alloc();  // the stream caught it
  if (in.bad()) refuse("cannot read the ledger: " + last_error());
}

void LedgerFile::append(std::string_view record) {
  const std::uint32_t checksum = chained(checksum_, record);
  const std::string text = concat(good_bytes_ == 0 ? first_line : "", in_hex(checksum), " ", record, "\n");
  LockedFile& file = file_.value();
  std::error_code error = torn_ ? file.truncate(good_bytes_) : std::error_code{};
  if (!error) error = file.write_and_sync(good_bytes_, text);
  // After a failure, the part of the record that did reach the file is removed if it can be.
  torn_ = error && file.truncate(good_bytes_);
  if (error) {
    throw StorageError(concat(path_.string(), ": cannot write the ledger: ", error.message(),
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
