// Catch2 2 has no library of its own: one file compiles its runner.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
