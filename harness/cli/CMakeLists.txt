stagesim_layer(sim_cli ${CMAKE_CURRENT_SOURCE_DIR} sim_batch sim_report sim_explore sim_diagnose
               sim_simulated sim_proxy sim_services sim_all_systems)

file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/stagesim)
target_compile_definitions(sim_cli PRIVATE STAGESIM_DATA_FROM_BIN="${data_from_bin}")

add_executable(stagesim program/main.c)
target_link_libraries(stagesim PRIVATE sim_cli)
set_target_properties(stagesim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Writes the man pages and completions; see cmake/Packaging.cmake.
add_executable(stagesim-generate generate/main.c generate/man.c generate/completions.c)
target_link_libraries(stagesim-generate PRIVATE sim_cli)
