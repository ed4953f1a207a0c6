add_executable(floor EXCLUDE_FROM_ALL floor.c)
add_executable(proxy_call EXCLUDE_FROM_ALL proxy_call.c)
target_link_libraries(proxy_call PRIVATE sim_proxy sim_language)
