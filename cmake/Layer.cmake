# stagesim_layer(NAME FOLDER [LIBRARY...])
#
# Makes the static library NAME from the C files in FOLDER, on top of the given libraries.
function(stagesim_layer name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/harness)
  target_link_libraries(${name} PUBLIC PkgConfig::glib ${ARGN})
endfunction()
