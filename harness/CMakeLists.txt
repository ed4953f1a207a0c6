# One library per folder, lowest first. A layer includes only the layers that it names here.

stagesim_layer(sim_base base)
stagesim_layer(sim_csi csi sim_base)
stagesim_layer(sim_fiber fiber sim_base)
stagesim_layer(sim_disk disk sim_fiber fusefs PkgConfig::mount)
stagesim_layer(sim_sandbox sandbox sim_disk)
stagesim_layer(sim_scenario scenario sim_csi fusefs PkgConfig::yaml PkgConfig::json)
stagesim_layer(sim_world world sim_scenario sim_disk)
stagesim_layer(sim_plugin plugin sim_world)
stagesim_layer(sim_simulated plugin/simulated sim_plugin)
stagesim_layer(sim_rules rules sim_world)
stagesim_layer(sim_system system sim_plugin)

add_subdirectory(nomad)
stagesim_layer(sim_swarm swarm sim_system)
stagesim_layer(sim_mesos mesos sim_system)

stagesim_protocol(csi_protocol grpc/csi.proto)
stagesim_protocol(driver_protocol real/driver.proto)
stagesim_layer(sim_grpc grpc sim_plugin csi_protocol PkgConfig::nghttp2)
stagesim_layer(sim_real real sim_system sim_grpc sim_sandbox driver_protocol
               PkgConfig::curl PkgConfig::json msgpack)

stagesim_layer(sim_runner runner sim_system sim_rules)
stagesim_layer(sim_registry registry sim_nomad sim_swarm sim_mesos sim_real)
stagesim_layer(sim_batch batch sim_runner sim_sandbox)
add_subdirectory(report)
stagesim_layer(sim_explore explore sim_batch)
add_subdirectory(cli)
