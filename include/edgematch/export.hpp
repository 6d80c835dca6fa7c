#pragma once

// Marks what a shared library exports. Its CMake target defines EDGEMATCH_DLL where that is a Windows DLL.
#if defined(EDGEMATCH_DLL) && defined(EDGEMATCH_BUILDING_DLL)
#define EDGEMATCH_API __declspec(dllexport)
#elif defined(EDGEMATCH_DLL)
#define EDGEMATCH_API __declspec(dllimport)
#elif defined(_WIN32)
#define EDGEMATCH_API
#else
#define EDGEMATCH_API __attribute__((visibility("default")))
#endif
