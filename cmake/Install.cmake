# Installs the C++ libraries for find_package(pierule).

include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pierule)

install(TARGETS pierule_core pierule_games pierule_search EXPORT pierule COMPONENT cpp)
install(DIRECTORY core games search DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pierule COMPONENT cpp
        FILES_MATCHING PATTERN *.hpp)
install(EXPORT pierule NAMESPACE pierule:: FILE pieruleTargets.cmake DESTINATION ${config_folder}
        COMPONENT cpp)

write_basic_package_version_file(pieruleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/pieruleConfig.cmake ${PROJECT_BINARY_DIR}/pieruleConfigVersion.cmake
        DESTINATION ${config_folder} COMPONENT cpp)
