#pragma once

#include <vector>

#include "ledger/ledger_file.hpp"

namespace edgematch::detail {

/// The files of a merge, each once. They are sorted, so that nothing depends on the order in which they were
/// named.
struct MergeInputs {
  /// Reads a ledger's header, and says why it does not go with those before it: an empty text if it does, and
  /// nothing if the ledger has no record.
  using Compare = std::function<std::optional<std::string>(LedgerFile&)>;

  /// Throws InputError for a damaged or foreign ledger, and if none has a record.
  MergeInputs(const std::vector<std::filesystem::path>& named, const Compare& compare);

  /// Those that have a record.
  std::vector<std::filesystem::path> files;
  /// Those whose last record is torn, and so is left out.
  std::vector<std::filesystem::path> torn;
};

}  // namespace edgematch::detail
