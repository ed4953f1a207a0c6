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
install(FILES ${generated}/scenario.schema.json packaging/apparmor-profile
        DESTINATION ${share}/stagesim)
install(DIRECTORY ${generated}/man1 TYPE MAN)
install(FILES ${generated}/bash/stagesim DESTINATION ${share}/bash-completion/completions)
install(FILES ${generated}/zsh/_stagesim DESTINATION ${share}/zsh/site-functions)
install(FILES ${generated}/fish/stagesim.fish DESTINATION ${share}/fish/vendor_completions.d)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC OPTIONAL)

# The manual's links and examples expect the library beside it, as in the source tree.
file(RELATIVE_PATH data_from_docs ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/stagesim)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
foreach(folder scenarios fixtures)
  file(CREATE_LINK ${data_from_docs}/${folder} ${PROJECT_BINARY_DIR}/links/${folder} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/${folder} TYPE DOC)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "stagesim maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Diagnoses a node's CSI mounts, lists the known bugs of a release, and runs
YAML scenarios against orchestrators and CSI drivers on a simulated node disk.
Says which rule of volume staging broke, where and why.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/postinst
                                       ${PROJECT_SOURCE_DIR}/packaging/debian/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
