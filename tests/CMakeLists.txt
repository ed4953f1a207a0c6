pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
find_program(BATS bats REQUIRED)

stagesim_layer(test_support support sim_cli PkgConfig::criterion)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           TEST_DRIVER="${PROJECT_BINARY_DIR}/test-driver")

# Without abort_on_error a leak is printed, yet Criterion passes the test. GLib's slice allocator
# would hide leaks altogether.
set(test_environment ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=print_stacktrace=1
                     G_SLICE=always-malloc G_DEBUG=fatal-criticals)

# One Criterion program for each folder under unit/ that has C files: test_net_grpc is the test
# unit/net/grpc.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.c)
list(TRANSFORM suites REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "^unit/" test_ program ${suite})
  string(REPLACE / _ program ${program})
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.c)
  add_executable(${program} ${sources})
  target_compile_options(${program} PRIVATE -Wno-missing-prototypes)
  target_link_libraries(${program} PRIVATE test_support)
  add_test(NAME ${suite} COMMAND ${program})
  set_tests_properties(${suite} PROPERTIES LABELS unit ENVIRONMENT "${test_environment}")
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

# One test for each Bats file, labelled with its top folder and its "# bats file_tags=".
#
#   real/      needs orchestrator binaries, and the machine to itself; runs only with `-C all`
#   package/   is about what is shipped; runs only with `-C all`
#   slow       starts first, so that it does not end last
#   bulk       repeats on many scenarios and releases what other tests cover on one
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.bats)
if(STAGESIM_SANITIZE)
  list(FILTER scripts EXCLUDE REGEX "^(package|scripts)/")
endif()
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "\\.bats$" "" name ${script})
  string(REGEX MATCH "^[^/]+" group ${script})
  file(STRINGS ${script} tags REGEX "^# bats file_tags=")
  string(REGEX REPLACE "^# bats file_tags=|, *" ";" tags "${tags}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})

  set(only "")
  if(group MATCHES "^(real|package)$")
    set(only CONFIGURATIONS all)
  endif()
  add_test(NAME ${name} ${only}
           COMMAND ${BATS} --print-output-on-failure ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_property(TEST ${name} PROPERTY LABELS ${group} ${tags})
  set_tests_properties(${name} PROPERTIES TIMEOUT 2400
    ENVIRONMENT "${test_environment};STAGESIM=${PROJECT_BINARY_DIR}/stagesim")
  if(group STREQUAL real)
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
  endif()
  if(slow IN_LIST tags)
    set_tests_properties(${name} PROPERTIES COST 1000)
  endif()
endforeach()

# A folder that builds programs of its own has a CMakeLists.txt.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
