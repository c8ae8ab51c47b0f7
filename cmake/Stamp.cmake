# Writes pierule/stamp.hpp. It holds a digest of the headers, because two commits may have the same
# version and different layouts.

block()
  list(TRANSFORM public_folders APPEND /*.hpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header IN LISTS headers)
    file(SHA256 ${header} one)
    string(SHA256 digest "${digest}${one}")
  endforeach()
  string(SUBSTRING ${digest} 0 8 digest)
  configure_file(cmake/stamp.hpp.in include/pierule/stamp.hpp @ONLY)
endblock()
