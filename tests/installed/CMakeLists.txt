# A project of a user's, built against the installed libraries and without Python.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)

find_package(pierule REQUIRED)
add_executable(user main.cpp)
target_link_libraries(user PRIVATE pierule::games pierule::search)
