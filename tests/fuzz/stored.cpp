// Ledgers, as they are or with their checksums made right, tuning files and strategies.
#include <unistd.h>

#include "exact/jobs/stored_tunings.hpp"
#include "fuzz.hpp"
#include "ledger/ledger_file.hpp"
#include "model/text.hpp"

using namespace edgematch;
using namespace edgematch::detail;

void fuzz(std::uint8_t variant, std::string_view text) {
  static const auto file = std::filesystem::temp_directory_path() / concat("edgematch-fuzz-", ::getpid());
  if (variant == 255) {
    const Strategy strategy = parse_strategy(text);
    return require(parse_strategy(format_strategy(strategy)) == strategy);
  }
  write_text_file(file, variant % 3 == 0 ? "" : text);
  if (variant % 3 == 2) {
    const std::string stored = format_tuning_file(read_tunings(file));
    return require(format_tuning_file(parse_tuning_file(stored)) == stored);
  }
  if (variant % 3 == 0) {
    LedgerFile ledger(file, LedgerFile::Access::append);
    for (const auto line : split(text, "\n")) ledger.append(line);
  }
  if (is_score_ledger(file)) return require(!merge_score_ledgers({file}).boards.empty());
  const Merged merged = merge_ledgers({file});
  require(!merged.complete() || merged.units.has_value() || merged.search == Search::guided);
}
