# Installs the C++ libraries for find_package(pierule).

include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pierule)
configure_package_config_file(cmake/pieruleConfig.cmake.in pieruleConfig.cmake
                              INSTALL_DESTINATION ${config_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(pieruleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

# What it takes to build a plugin. `under` is empty, or a folder with its slash.
function(pierule_install_headers component under)
  set(headers ${under}${CMAKE_INSTALL_INCLUDEDIR}/pierule)
  install(DIRECTORY ${public_folders} DESTINATION ${headers} COMPONENT ${component}
          FILES_MATCHING PATTERN *.hpp)
  install(FILES ${PROJECT_BINARY_DIR}/include/pierule/stamp.hpp DESTINATION ${headers}
          COMPONENT ${component})
  install(FILES cmake/Plugins.cmake ${PROJECT_BINARY_DIR}/pieruleConfig.cmake
                ${PROJECT_BINARY_DIR}/pieruleConfigVersion.cmake
          DESTINATION ${under}${config_folder} COMPONENT ${component})
endfunction()

pierule_install_headers(cpp "")
if(SKBUILD)
  pierule_install_headers(python pierule/)
endif()

list(TRANSFORM public_folders PREPEND pierule_ OUTPUT_VARIABLE libraries)
install(TARGETS ${libraries} EXPORT pierule COMPONENT cpp)
install(EXPORT pierule NAMESPACE pierule:: FILE pieruleTargets.cmake DESTINATION ${config_folder}
        COMPONENT cpp)
