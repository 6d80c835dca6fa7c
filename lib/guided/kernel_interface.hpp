#pragma once

#include "opencl/exchange.hpp"

namespace edgematch::detail {

#include "kernels/guided/guided.h"

}  // namespace edgematch::detail
