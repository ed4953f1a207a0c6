# stagesim_layer(NAME FOLDER [LIBRARY...])
#
# Makes the static library NAME from the C files in FOLDER, on top of the given libraries. FOLDER may
# instead be one C file, which then leaves the layer of its folder, together with its header.
#
# scripts/check_layers.py reads these calls, so write the names out.
function(stagesim_layer name folder)
  get_filename_component(path ${folder} ABSOLUTE)
  if(path MATCHES "\\.c$")
    set(sources ${path})
    get_filename_component(parent ${path} DIRECTORY)
    get_property(owner GLOBAL PROPERTY stagesim_layer_at_${parent})
    get_target_property(rest ${owner} SOURCES)
    list(REMOVE_ITEM rest ${path})
    set_target_properties(${owner} PROPERTIES SOURCES "${rest}")
  else()
    file(GLOB sources CONFIGURE_DEPENDS ${path}/*.c)
    set_property(GLOBAL PROPERTY stagesim_layer_at_${path} ${name})
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/harness)
  target_link_libraries(${name} PUBLIC PkgConfig::glib ${ARGN})
endfunction()
