# pierule_add_plugin(NAME sources...) builds NAME.so. It links none of the libraries: it calls those
# of the program that loads it.
function(pierule_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(${name} PRIVATE pierule::headers)
  # A fused multiply-add rounds differently, and a seed must give the same game on every machine.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  target_link_options(${name} PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
endfunction()

# pierule_host_plugins(TARGET) lets a program call load_plugin. It links the whole of the libraries
# and exports them, as a plugin may need a part that the program does not.
function(pierule_host_plugins target)
  target_link_libraries(${target} PRIVATE pierule::plugin)
  set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
  foreach(library core games search)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARY_OVERRIDE
                 WHOLE_ARCHIVE,pierule::${library},pierule_${library})
  endforeach()
endfunction()
