# Embeds files of page/ in the library, as the string NAME that page.h declares.
function(embed_page name)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/ OUTPUT_VARIABLE inputs)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_custom_command(OUTPUT ${output} DEPENDS ${inputs} embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} "-DINPUTS=${inputs}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  target_sources(sim_report PRIVATE ${output})
endfunction()

stagesim_layer(sim_report ${CMAKE_CURRENT_SOURCE_DIR} sim_runner sim_bugs PkgConfig::json)
target_compile_definitions(sim_report PUBLIC STAGESIM_VERSION="${PROJECT_VERSION}")

embed_page(sim_page_html page.html)
embed_page(sim_page_style page.css matrix.css run.css timeline.css mounts.css)
embed_page(sim_page_script dom.js order.js matrix.js timeline.js mounts.js run.js main.js)
