#pragma once

namespace edgematch::detail {

/// The library that finds the drivers. Each kind looks in other places, and reads other variables.
enum class Loader {
  ocl_icd,  ///< that of Debian and Ubuntu
  conda,    ///< conda's ocl-icd, while it knows only its own environment's drivers
  khronos,  ///< that of CUDA's images, and of Windows
};

Loader loader_in_use();

}  // namespace edgematch::detail
