# One library per folder, lowest first. A layer includes only the layers that it names here.

stagesim_layer(sim_base base)
stagesim_layer(sim_csi csi sim_base)
stagesim_layer(sim_fiber fiber sim_base)
stagesim_layer(sim_disk disk sim_fiber fusefs PkgConfig::mount)
stagesim_layer(sim_sandbox sandbox sim_disk)
stagesim_layer(sim_process process sim_sandbox)
stagesim_layer(sim_net net sim_fiber PkgConfig::curl PkgConfig::json)
stagesim_layer(sim_grpc net/grpc sim_net sim_csi PkgConfig::nghttp2 PkgConfig::protobuf)

stagesim_layer(sim_scenario scenario sim_csi fusefs)
stagesim_layer(sim_yaml scenario/yaml sim_scenario PkgConfig::yaml)
stagesim_layer(sim_types scenario/types sim_yaml)
stagesim_layer(sim_language scenario/language sim_types PkgConfig::json)

stagesim_layer(sim_world world sim_scenario sim_disk)
stagesim_layer(sim_rules rules sim_world)
stagesim_layer(sim_plugin plugin sim_world)
stagesim_layer(sim_simulated plugin/simulated sim_plugin)
stagesim_protocol(csi_protocol plugin/services/csi.proto)
stagesim_layer(sim_services plugin/services sim_plugin sim_grpc csi_protocol)
stagesim_layer(sim_proxy plugin/proxy sim_services sim_process)

stagesim_layer(sim_evidence evidence sim_csi sim_net PkgConfig::mount)
stagesim_layer(sim_systems systems sim_plugin sim_evidence sim_process)
add_subdirectory(systems/nomad)
add_subdirectory(systems/swarm)
add_subdirectory(systems/mesos)
add_subdirectory(systems/kubernetes)
add_subdirectory(systems/csi)
stagesim_layer(sim_all_systems systems/all.c sim_systems
               nomad_engine nomad_real
               kube_real
               swarm_model
               co_model
               mesos_model)

stagesim_layer(sim_runner runner sim_systems sim_rules)
stagesim_layer(sim_batch batch sim_runner sim_sandbox sim_language)
stagesim_layer(sim_bugs bugs sim_batch)
add_subdirectory(report)
stagesim_layer(sim_explore_core explore sim_batch)
stagesim_layer(sim_explore explore/real sim_explore_core)
stagesim_layer(sim_diagnose diagnose sim_evidence sim_report)
add_subdirectory(cli)
