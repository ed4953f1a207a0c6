cmake_minimum_required(VERSION 3.22)
project(stagesim VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Simulator and test harness for CSI volume staging paths")

option(STAGESIM_WERROR "Treat compiler warnings as errors" OFF)
option(STAGESIM_SANITIZE "Build with ASan, UBSan and LSan" OFF)
option(STAGESIM_FUZZ "Build the libFuzzer targets; needs Clang, and implies STAGESIM_SANITIZE" OFF)
option(BUILD_TESTING "Build the tests" ON)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)
include(cmake/Protocol.cmake)

add_subdirectory(fusefs)
add_subdirectory(harness)
add_subdirectory(bench)
include(cmake/Packaging.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
