# The libraries that stagesim uses. `./dev` installs them on Debian and Ubuntu.

find_package(PkgConfig REQUIRED)

pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(fuse REQUIRED IMPORTED_TARGET fuse3)
pkg_check_modules(mount REQUIRED IMPORTED_TARGET mount)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(json REQUIRED IMPORTED_TARGET json-glib-1.0)
pkg_check_modules(nghttp2 REQUIRED IMPORTED_TARGET libnghttp2)
pkg_check_modules(protobuf REQUIRED IMPORTED_TARGET libprotobuf-c)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)

# Not through pkg-config: the file that msgpack-c 6 ships in Debian has relative paths.
find_library(MSGPACK_LIBRARY NAMES msgpack-c msgpackc REQUIRED)
find_path(MSGPACK_INCLUDE_DIR msgpack.h REQUIRED)
add_library(msgpack UNKNOWN IMPORTED)
set_target_properties(msgpack PROPERTIES IMPORTED_LOCATION ${MSGPACK_LIBRARY}
                                         INTERFACE_INCLUDE_DIRECTORIES ${MSGPACK_INCLUDE_DIR})

add_compile_definitions(GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72
                        GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72)
