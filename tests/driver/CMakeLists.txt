# A small real CSI driver, with faults as switches. The tests and the benchmark run it.
add_executable(test_driver main.c controller.c node.c store.c)
target_link_libraries(test_driver PRIVATE sim_services PkgConfig::mount)
set_target_properties(test_driver PROPERTIES OUTPUT_NAME test-driver
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
