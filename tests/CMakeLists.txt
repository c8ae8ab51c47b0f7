find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_options(test_main PRIVATE -O0 -fno-sanitize=all)
else()
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# pierule_tests(FOLDER libraries...) makes one program of the tests in FOLDER. Each file is a test
# of its own, so that CTest can run several at once. TSan has only the cases tagged [threads].
function(pierule_tests folder)
  add_executable(test_${folder})
  target_link_libraries(test_${folder} PRIVATE test_main ${ARGN})
  target_include_directories(test_${folder} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(test_${folder} PRIVATE CATCH_CONFIG_FAST_COMPILE)
  # The tests' own code is not hot, and Catch2's macros are slow to optimise.
  target_compile_options(test_${folder} PRIVATE -O0)
  if(PIERULE_SANITIZE STREQUAL thread)
    set(only [threads])
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} threaded REGEX "\\[threads\\]")
    if(threaded OR NOT only)
      cmake_path(GET source STEM stem)
      add_test(NAME ${folder}/${stem} COMMAND test_${folder} --filenames-as-tags "[#${stem}]${only}")
    else()
      set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
  endforeach()
  target_sources(test_${folder} PRIVATE ${sources})
  set_target_properties(test_${folder} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

pierule_tests(core pierule::core)
pierule_tests(games pierule::games)
set_source_files_properties(games/stones/parts_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS PIERULE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
pierule_tests(search pierule::search pierule::games)

add_subdirectory(fuzz)

if(NOT PIERULE_SANITIZE)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
  add_test(NAME install
           COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component cpp --prefix ${prefix})
  set_tests_properties(install PROPERTIES FIXTURES_SETUP prefix)

  # pierule_plugin_test(NAME FOLDER) builds a user's project against the installation, and runs it.
  function(pierule_plugin_test name folder)
    add_test(NAME ${name}
             COMMAND ${CMAKE_CTEST_COMMAND}
                     --build-and-test ${PROJECT_SOURCE_DIR}/${folder} ${name}
                     --build-generator ${CMAKE_GENERATOR} --build-noclean
                     --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                     --test-command study example.so)
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED prefix)
  endfunction()

  pierule_plugin_test(installed experiments/plugin)
  # The example of version 0.1.0, which must go on working as it is. Never edit that copy.
  pierule_plugin_test(released_plugin tests/promises/plugin)
endif()
