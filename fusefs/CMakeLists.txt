stagesim_layer(fusefs . PkgConfig::fuse)
