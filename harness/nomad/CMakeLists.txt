stagesim_layer(sim_nomad . sim_system)

file(GLOB sources CONFIGURE_DEPENDS client/*.c server/*.c)
target_sources(sim_nomad PRIVATE ${sources})
