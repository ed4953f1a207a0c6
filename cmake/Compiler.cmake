# Language level, warnings and sanitizers, for every target.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(-Wall -Wextra -Wformat=2 -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wwrite-strings -Wno-missing-field-initializers)
# Binding at start-up spares each forked run from doing it again.
add_link_options(LINKER:--as-needed LINKER:-z,now)

if(STAGESIM_WERROR)
  add_compile_options(-Werror)
endif()

if(STAGESIM_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "STAGESIM_FUZZ needs Clang: configure a new folder with CC=clang")
  endif()
  set(STAGESIM_SANITIZE ON)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(STAGESIM_SANITIZE)
  # Traces need only line numbers, and instrumented code is slow to optimise further.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
