# pierule_library(FOLDER [libraries...]) makes pierule::FOLDER from the sources in FOLDER.
#
# Headers are included as "pierule/FOLDER/name.hpp", here as after installation. A link in the build
# tree supplies the prefix, so the source tree needs no second level of folders.

include(GNUInstallDirs)

function(pierule_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(pierule_${folder} STATIC ${sources})
  add_library(pierule::${folder} ALIAS pierule_${folder})
  set_target_properties(pierule_${folder} PROPERTIES EXPORT_NAME ${folder})

  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/pierule)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/include/pierule/${folder}
       SYMBOLIC)
  target_include_directories(pierule_${folder} PUBLIC
                             $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(pierule_${folder} PUBLIC cxx_std_20)
  target_link_libraries(pierule_${folder} ${ARGN})
endfunction()
