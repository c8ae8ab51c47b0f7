find_package(benchmark REQUIRED)

# One program to a file. Each runs over the whole catalogue; choose with --benchmark_filter.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE pierule::games pierule::search benchmark::benchmark)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR})
endforeach()
