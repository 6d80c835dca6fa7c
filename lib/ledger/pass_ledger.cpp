#include "ledger/pass_ledger.hpp"

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

void PassLedger::keep_during(const Hooks& hooks, const std::function<void()>& search) {
  if (!has_file()) return search();
  file_ = std::make_unique<LedgerFile>(path_, LedgerFile::Access::append);
  const auto recorded = read_score_header(*file_);
  if (const auto reason = recorded ? difference(*recorded, header_) : ""; !reason.empty())
    throw InputError(concat(path_text(path_), ": this is the ledger of ", reason));
  const auto on_units = [&](const UnitsRecord& record) {
    if (finished_.add(record)) hooks.on_counts(record.counts);
  };
  read_score_records(
      *file_, header_,
      {on_units, [&](const StintRecord& stint) { hooks.on_counts(stint.counts); }, hooks.on_board});
  if (file_->has_torn_tail() && hooks.on_warning)
    hooks.on_warning(path_text(path_) + ": its last record is torn, and is dropped");
  run_and_pause(file_, [&] {
    if (!recorded) write_header(*file_, header_);
    search();
  });
}

void PassLedger::record(const std::vector<Board>& boards) {
  if (!file_ || boards.empty()) return;
  file_->append(header_.goal ? encode(boards) : encode_solutions(header_.problem, boards));
}

void PassLedger::record(const UnitsRecord& units) {
  if (file_) file_->append(encode(units));
  finished_.add(units);
}

}  // namespace edgematch::detail
