find_program(PROTOC_C protoc-c REQUIRED)

# The generated headers, which clang-tidy needs.
add_custom_target(protocols)

# stagesim_protocol(NAME FILE)
#
# Makes the library NAME from the .proto FILE. For grpc/csi.proto its header is grpc/csi.pb-c.h.
function(stagesim_protocol name file)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  string(REPLACE .proto .pb-c stem ${folder}/${file})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${stem}.c ${stem}.h
                     COMMAND ${PROTOC_C} --c_out=${folder} ${file}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                     DEPENDS ${file} VERBATIM)
  add_library(${name} STATIC ${stem}.c)
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC PkgConfig::protobuf)
  add_dependencies(protocols ${name})
endfunction()
