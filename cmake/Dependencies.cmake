if(SKBUILD)
  # pip installs build requirements under prefixes of their own, and puts each one's bin on the PATH.
  # oneTBB's wheels keep their CMake files under lib/cmake there.
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
  foreach(folder IN LISTS folders)
    if(EXISTS ${folder}/../lib/cmake/tbb/TBBConfig.cmake)
      cmake_path(ABSOLUTE_PATH folder NORMALIZE)
      cmake_path(GET folder PARENT_PATH prefix)
      list(APPEND CMAKE_PREFIX_PATH ${prefix})
    endif()
  endforeach()
  # Eigen's wheel has a prefix of its own inside site-packages, which is on the prefix path.
  list(TRANSFORM CMAKE_PREFIX_PATH APPEND /cmeel.prefix OUTPUT_VARIABLE wheel_prefixes)
  list(APPEND CMAKE_PREFIX_PATH ${wheel_prefixes})
endif()

find_package(TBB 2021.5 REQUIRED COMPONENTS tbb)
find_package(Eigen3 REQUIRED NO_MODULE)
