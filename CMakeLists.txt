cmake_minimum_required(VERSION 3.25)
project(pierule VERSION 0.1.0 LANGUAGES CXX)

option(PIERULE_TESTS "Build the C++ tests" OFF)
option(PIERULE_BENCH "Build the benchmarks" OFF)
option(PIERULE_PYTHON "Build the Python module" OFF)
option(PIERULE_WERROR "Make compiler warnings errors" OFF)
set(PIERULE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)
include(cmake/Plugins.cmake)

pierule_library(core)
target_compile_options(pierule_core PUBLIC ${pierule_library_flags})
pierule_library(games PUBLIC pierule::core)
# Vectorised, a bitboard's words go through memory at every shift, and a flood takes twice as long.
target_compile_options(pierule_games PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
pierule_library(search PUBLIC pierule::core PRIVATE TBB::tbb $<BUILD_INTERFACE:Eigen3::Eigen>)
# TSan would take TBB's inline code for races: see `Team` in that file.
set_source_files_properties(search/parallel.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # These are called only on processors that have the instructions.
  set_source_files_properties(search/neural/product_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(search/neural/product_avx512.cpp PROPERTIES COMPILE_OPTIONS
                              "-mavx512f;-mavx512vnni")
endif()
pierule_library(plugin PUBLIC pierule::games pierule::search PRIVATE ${CMAKE_DL_LIBS})

set(public_folders core games search plugin)
include(cmake/Stamp.cmake)
include(cmake/Install.cmake)

if(PIERULE_PYTHON)
  add_subdirectory(bindings)
endif()

if(PIERULE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PIERULE_BENCH)
  add_subdirectory(bench)
endif()
