/* The Driver service of Nomad's plugin protocol. Its handlers' data is a
 * NomadRealTaskDriverOptions. */
#pragma once

#include "net/grpc/service.h"

extern const GrpcMethod nomad_real_task_driver_methods[];
