stagesim_layer(mesos_dialect . sim_systems)
stagesim_layer(mesos_model model mesos_dialect)
