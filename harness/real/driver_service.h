/* The Driver service of Nomad's plugin protocol. Its handlers' data is a RealDriverOptions. */
#pragma once

#include "grpc/service.h"

extern const GrpcMethod real_driver_methods[];
