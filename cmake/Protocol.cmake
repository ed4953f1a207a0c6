find_program(PROTOC_C protoc-c REQUIRED)

# The generated headers, which clang-tidy needs.
add_custom_target(protocols)

# stagesim_protocol(NAME FILE)
#
# Makes the library NAME from the .proto FILE. The header of harness/a/b.proto is a/b.pb-c.h.
function(stagesim_protocol name file)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  file(RELATIVE_PATH file ${PROJECT_SOURCE_DIR}/harness ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  string(REPLACE .proto .pb-c stem ${folder}/${file})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${stem}.c ${stem}.h
                     COMMAND ${PROTOC_C} --c_out=${folder} ${file}
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/harness
                     DEPENDS ${PROJECT_SOURCE_DIR}/harness/${file} VERBATIM)
  add_library(${name} STATIC ${stem}.c)
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC PkgConfig::protobuf)
  add_dependencies(protocols ${name})
endfunction()
