#pragma once

#include "plan/plan.hpp"

namespace edgematch::detail {

/// As the public `estimate`, for a plan that is already made.
Estimate estimate_plan(const Plan& plan, const EstimateOptions& options);

}  // namespace edgematch::detail
