/* Nomad's paths on a client, and the JSON that its command line prints. */
#pragma once

#include "evidence/layout.h"

extern const SimLayout nomad_layout;
