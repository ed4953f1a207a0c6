# One libFuzzer program, fuzz_NAME, for each NAME.c here. Its test is a short run with a fixed seed.
# A longer one: build/tests/fuzz/fuzz_scenario -max_total_time=600 NEW_FOLDER tests/acceptance

# Folders of first inputs, where a target has more than those in seeds/NAME.
set(scenario_seeds ${PROJECT_SOURCE_DIR}/tests/acceptance ${PROJECT_SOURCE_DIR}/tests/data/scenario)
set(evidence_seeds ${PROJECT_SOURCE_DIR}/examples/incident ${PROJECT_SOURCE_DIR}/tests/data/evidence)

file(GLOB sources CONFIGURE_DEPENDS *.c)

if(NOT STAGESIM_FUZZ)
  # They link only with libFuzzer, but any compiler and the linter can check them.
  add_library(fuzz_objects OBJECT ${sources})
  target_compile_options(fuzz_objects PRIVATE -Wno-missing-prototypes)
  target_link_libraries(fuzz_objects PRIVATE test_support)
  return()
endif()

foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_compile_options(fuzz_${name} PRIVATE -Wno-missing-prototypes)
  target_include_directories(fuzz_${name} PRIVATE ..)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE sim_all_systems sim_language sim_services sim_simulated)
  list(APPEND fuzzers fuzz_${name})

  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    list(APPEND ${name}_seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
  # libFuzzer adds what it finds to the first folder, so each run gets an empty one.
  add_test(NAME fuzz/${name} COMMAND sh -c "rm -rf $0 && mkdir $0 && exec \"$@\"" ${name}.corpus
           $<TARGET_FILE:fuzz_${name}> -seed=1 -runs=30000 -max_len=8192 -timeout=60
           ${name}.corpus ${${name}_seeds})
  set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz ENVIRONMENT "${test_environment}")
endforeach()

target_sources(fuzz_scenario PRIVATE ../support/keys.c ../support/open_dialect.c)
target_link_libraries(fuzz_evidence PRIVATE sim_diagnose)

add_custom_target(fuzzers DEPENDS ${fuzzers})
