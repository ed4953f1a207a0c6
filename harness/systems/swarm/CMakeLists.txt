stagesim_layer(swarm_dialect . sim_systems sim_types)
stagesim_layer(swarm_model model swarm_dialect)
