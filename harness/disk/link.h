/* What a sandbox hands to a FUSE disk. For those two alone. */
#pragma once

#include "disk/disk.h"

struct SimFuseLink {
  const char *dir; /* Where the filesystem is mounted. */
  int channel;     /* To its server; see fusefs/channel.h. */
};
