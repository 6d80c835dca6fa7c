#include "ledger/merge_inputs.hpp"

#include <map>

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

MergeInputs::MergeInputs(const std::vector<std::filesystem::path>& named, const Compare& compare) {
  // A file that is named twice does not confirm itself.
  std::map<std::filesystem::path, LedgerFile> ledgers;
  for (const auto& file : named) {
    std::error_code reported_by_the_ledger;
    ledgers.try_emplace(std::filesystem::canonical(file, reported_by_the_ledger), file,
                        LedgerFile::Access::read);
  }
  for (auto& [place, ledger] : ledgers) {
    const auto reason = compare(ledger);
    if (ledger.has_torn_tail()) torn.push_back(ledger.path());
    if (!reason) continue;
    if (!reason->empty()) {
      throw InputError(concat(path_text(ledger.path()), " does not go with ", path_text(files.front()),
                              ": it is the ledger of ", *reason));
    }
    files.push_back(ledger.path());
  }
  if (files.empty()) throw InputError("there is nothing to merge: no ledger has a record");
}

}  // namespace edgematch::detail
