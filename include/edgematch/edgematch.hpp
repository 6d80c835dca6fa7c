#pragma once

// The whole API. Start with solver.hpp.
#include "edgematch/board_array.hpp"
#include "edgematch/board_writer.hpp"
#include "edgematch/check.hpp"
#include "edgematch/count.hpp"
#include "edgematch/devices.hpp"
#include "edgematch/errors.hpp"
#include "edgematch/estimate.hpp"
#include "edgematch/export.hpp"
#include "edgematch/formats.hpp"
#include "edgematch/generate.hpp"
#include "edgematch/guidance.hpp"
#include "edgematch/json.hpp"
#include "edgematch/ledger.hpp"
#include "edgematch/maximize.hpp"
#include "edgematch/option_table.hpp"
#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/render.hpp"
#include "edgematch/result.hpp"
#include "edgematch/solver.hpp"
#include "edgematch/starts.hpp"
#include "edgematch/tally.hpp"
#include "edgematch/tune.hpp"
#include "edgematch/units.hpp"
#include "edgematch/verify.hpp"

namespace edgematch {

/// Such as "0.2.0".
[[nodiscard]] EDGEMATCH_API std::string_view version();

}  // namespace edgematch
