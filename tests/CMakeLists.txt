pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
find_program(BATS bats REQUIRED)

stagesim_layer(test_support support sim_cli PkgConfig::criterion)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Without abort_on_error a leak is printed, yet Criterion passes the test. GLib's slice allocator
# would hide leaks altogether.
set(test_environment ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=print_stacktrace=1
                     G_SLICE=always-malloc G_DEBUG=fatal-criticals)

# One Criterion program for each folder of unit/.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(suite IN LISTS suites)
  file(GLOB sources CONFIGURE_DEPENDS unit/${suite}/*.c)
  add_executable(test_${suite} ${sources})
  target_compile_options(test_${suite} PRIVATE -Wno-missing-prototypes)
  target_link_libraries(test_${suite} PRIVATE test_support)
  add_test(NAME unit/${suite} COMMAND test_${suite})
  set_tests_properties(unit/${suite} PROPERTIES LABELS unit ENVIRONMENT "${test_environment}")
endforeach()

# A leak on a fiber must fail the sanitizer run, so one is planted there.
add_executable(planted_leak leak/planted.c)
target_compile_options(planted_leak PRIVATE -Wno-missing-prototypes)
target_link_libraries(planted_leak PRIVATE sim_fiber PkgConfig::criterion)
if(STAGESIM_SANITIZE)
  add_test(NAME leak/fails COMMAND planted_leak)
  add_test(NAME leak/is_traced COMMAND planted_leak)
  set_tests_properties(leak/fails leak/is_traced PROPERTIES ENVIRONMENT "${test_environment}")
  set_tests_properties(leak/fails PROPERTIES WILL_FAIL ON)
  set_tests_properties(leak/is_traced PROPERTIES
                       PASS_REGULAR_EXPRESSION "detected memory leaks.* in leak ")
endif()

# One test for each Bats file. Those in real/ run Nomad binaries, which need the machine to
# themselves. Those in package/ are about what is shipped, which a sanitizer build is not.
set(groups e2e real)
if(NOT STAGESIM_SANITIZE)
  list(APPEND groups package)
endif()
foreach(group IN LISTS groups)
  file(GLOB scripts CONFIGURE_DEPENDS ${group}/*.bats)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${group}/${name} COMMAND ${BATS} --print-output-on-failure ${script})
    set_tests_properties(${group}/${name} PROPERTIES LABELS ${group} TIMEOUT 2400
      ENVIRONMENT "${test_environment};STAGESIM=${PROJECT_BINARY_DIR}/stagesim")
    if(group STREQUAL real)
      set_tests_properties(${group}/${name} PROPERTIES RUN_SERIAL ON)
    endif()
  endforeach()
endforeach()

set_property(TEST real/library APPEND PROPERTY LABELS once)

if(STAGESIM_FUZZ)
  add_subdirectory(fuzz)
else()
  # They link only with libFuzzer, but any compiler and the linter can check them.
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*.c)
  add_library(fuzz_objects OBJECT ${sources})
  target_compile_options(fuzz_objects PRIVATE -Wno-missing-prototypes)
  target_link_libraries(fuzz_objects PRIVATE test_support)
endif()
