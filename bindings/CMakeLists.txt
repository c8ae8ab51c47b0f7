find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
if(NOT pybind11_DIR)
  execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                  OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core NO_EXTRAS ${sources})
pierule_host_plugins(_core)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(_core PRIVATE PIERULE_VERSION="${PROJECT_VERSION}")
# The glue is not hot, and pybind11's templates are slow to optimise.
target_compile_options(_core PRIVATE -O1)

if(SKBUILD)
  # The wheel carries the oneTBB that it was linked with, so it works wherever it is installed.
  set_target_properties(_core PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  install(TARGETS _core DESTINATION pierule COMPONENT python)
  install(IMPORTED_RUNTIME_ARTIFACTS TBB::tbb LIBRARY DESTINATION pierule COMPONENT python)

  # Its licence goes with it, from where PyPI, oneTBB itself, Debian or Homebrew put that.
  get_target_property(tbb_headers TBB::tbb INTERFACE_INCLUDE_DIRECTORIES)
  cmake_path(GET tbb_headers PARENT_PATH tbb_prefix)
  file(GLOB tbb_licences LIST_DIRECTORIES false
       ${tbb_prefix}/lib*/python*/site-packages/tbb-*.dist-info/LICENSE*
       ${tbb_prefix}/share/doc/tbb/licensing/* ${tbb_prefix}/share/doc/TBB/LICENSE*
       ${tbb_prefix}/share/doc/libtbb12/copyright ${tbb_prefix}/opt/tbb/LICENSE*)
  if(NOT tbb_licences)
    message(WARNING "No licence of oneTBB lies under ${tbb_prefix}. Add it before you pass the wheel on.")
  endif()
  install(FILES ${tbb_licences} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/onetbb COMPONENT python)
elseif(NOT PIERULE_SANITIZE)
  # A checkout imports the package where it lies. A sanitized module stays in the build tree.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/pierule)
endif()
