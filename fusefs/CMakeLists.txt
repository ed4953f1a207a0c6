stagesim_layer(fusefs . PkgConfig::fuse)
target_compile_definitions(fusefs PRIVATE FUSE_USE_VERSION=35)
