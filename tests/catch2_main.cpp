// Version 2 of Catch2 has no library to supply main.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
