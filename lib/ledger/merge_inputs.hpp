#pragma once

#include <map>

#include "edgematch/errors.hpp"
#include "ledger/ledger_file.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

/// The files of a merge, each once. They are sorted, so that nothing depends on the order in which they were
/// named.
template <class AnyHeader>
struct MergeInputs {
  /// `combine` adds what a later header says to the first. Throws InputError for a damaged or foreign ledger,
  /// and if none has a record.
  MergeInputs(const std::vector<std::filesystem::path>& named, std::optional<AnyHeader> (*read)(LedgerFile&),
              void (*combine)(AnyHeader& first, const AnyHeader& later)) {
    // A file that is named twice does not confirm itself.
    std::map<std::filesystem::path, LedgerFile> ledgers;
    std::error_code reported_by_the_ledger;
    for (const auto& file : named)
      ledgers.try_emplace(std::filesystem::canonical(file, reported_by_the_ledger), file,
                          LedgerFile::Access::read);
    for (auto& [place, ledger] : ledgers) {
      const auto own = read(ledger);
      if (ledger.has_torn_tail()) torn.push_back(ledger.path());
      if (!own) continue;
      combine(header ? *header : header.emplace(*own), *own);
      if (const std::string reason = difference(*own, *header); !reason.empty()) {
        throw InputError(concat(path_text(ledger.path()), " does not go with ", path_text(files.front()),
                                ": it is the ledger of ", reason));
      }
      files.push_back(ledger.path());
    }
    if (files.empty()) throw InputError("there is nothing to merge: no ledger has a record");
  }

  std::optional<AnyHeader> header;
  /// The ledgers that have a record, and those whose last record is torn and left out.
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> torn;
};

}  // namespace edgematch::detail
