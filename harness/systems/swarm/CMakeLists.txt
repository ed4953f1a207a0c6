stagesim_layer(swarm_dialect . sim_systems)
stagesim_layer(swarm_model model swarm_dialect)
