stagesim_layer(mesos_dialect . sim_systems sim_types)
stagesim_layer(mesos_model model mesos_dialect)
