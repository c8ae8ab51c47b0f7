# Compiler settings for everything that is built here.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With relative paths, checkouts in different folders share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${PIERULE_WERROR}>:-Werror>)

# A fused multiply-add rounds differently, and a seed must give the same game on every machine.
# Without errno, square roots vectorise; their values do not change.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)

# Bitboards live on POPCNT, which x86 processors have had since 2008.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt -msse4.2)
endif()

# Before version 20, libc++ keeps `std::stop_token` behind a flag. The public headers use it.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <stop_token>\nint main() { std::stop_token stop; }" HAS_STOP_TOKEN)
if(NOT HAS_STOP_TOKEN)
  set(pierule_library_flags -fexperimental-library)
endif()

if(PIERULE_SANITIZE)
  add_compile_options(-fsanitize=${PIERULE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  # Instrumented, a flattened function takes five times as long to compile. This makes it a plain one.
  add_compile_definitions(flatten=hot)
  add_link_options(-fsanitize=${PIERULE_SANITIZE})
endif()
