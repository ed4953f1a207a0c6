stagesim_layer(kube_dialect . sim_systems sim_types)

stagesim_protocol(kube_cri_protocol runtime/cri.proto)
stagesim_layer(kube_runtime runtime kube_dialect sim_grpc kube_cri_protocol)
stagesim_layer(kube_real real kube_runtime sim_services sim_process)
