stagesim_layer(co_dialect . sim_systems)
stagesim_layer(co_model model co_dialect)
