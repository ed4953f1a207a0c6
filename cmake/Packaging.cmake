# What `cmake --install` installs, and the Debian package that `cpack` makes of it.

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/scenario.schema.json ${generated}/man1/stagesim.1
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${generated}/man1
  COMMAND stagesim-generate ${generated}
  COMMAND stagesim schema > ${generated}/scenario.schema.json
  DEPENDS stagesim stagesim-generate
  COMMENT "Generating man pages, completions and the schema")
add_custom_target(generated_files ALL DEPENDS ${generated}/man1/stagesim.1)

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS stagesim)
install(DIRECTORY scenarios fixtures DESTINATION ${share}/stagesim)
install(FILES ${generated}/scenario.schema.json DESTINATION ${share}/stagesim)
install(DIRECTORY ${generated}/man1 TYPE MAN)
install(FILES ${generated}/bash/stagesim DESTINATION ${share}/bash-completion/completions)
install(FILES ${generated}/zsh/_stagesim DESTINATION ${share}/zsh/site-functions)
install(FILES ${generated}/fish/stagesim.fish DESTINATION ${share}/fish/vendor_completions.d)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md LICENSE TYPE DOC OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "stagesim maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs YAML scenarios against models of Nomad, Docker Swarm and Mesos, or
against real Nomad binaries, on a simulated node disk. Says which rule of
volume staging broke, where and why.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
