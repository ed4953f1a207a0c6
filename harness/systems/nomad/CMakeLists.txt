stagesim_layer(nomad_dialect . sim_systems sim_types)

stagesim_layer(nomad_model model nomad_dialect)
stagesim_layer(nomad_client model/client nomad_model)
stagesim_layer(nomad_server model/server nomad_model)
stagesim_layer(nomad_fixture model/fixture.c nomad_client nomad_server)
stagesim_layer(nomad_operator model/operator.c nomad_client nomad_server)
stagesim_layer(nomad_engine model/engine.c nomad_fixture nomad_operator)

stagesim_protocol(nomad_task_driver_protocol real/task_driver.proto)
stagesim_layer(nomad_real real nomad_dialect sim_services sim_process nomad_task_driver_protocol
               msgpack)
