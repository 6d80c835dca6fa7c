#include "edgematch/edgematch.hpp"

std::string_view edgematch::version() { return EDGEMATCH_VERSION; }
