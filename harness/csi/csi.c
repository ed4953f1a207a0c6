#include "csi/csi.h"

const SimNames sim_call_names = SIM_NAMES(
    NULL, "CreateVolume", "DeleteVolume", "ControllerPublishVolume", "ControllerUnpublishVolume",
    "ControllerExpandVolume", "ValidateVolumeCapabilities", "ListVolumes", "GetCapacity",
    "NodeStageVolume", "NodeUnstageVolume", "NodePublishVolume", "NodeUnpublishVolume",
    "NodeExpandVolume", "NodeGetVolumeStats", "Probe");

const SimNames sim_code_names = SIM_NAMES(
    "OK", "CANCELLED", "UNKNOWN", "INVALID_ARGUMENT", "DEADLINE_EXCEEDED", "NOT_FOUND",
    "ALREADY_EXISTS", "PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION", "ABORTED",
    "OUT_OF_RANGE", "UNIMPLEMENTED", "INTERNAL", "UNAVAILABLE", "DATA_LOSS", "UNAUTHENTICATED");

const SimNames sim_access_mode_names =
    SIM_NAMES(NULL, "single-node-writer", "single-node-reader-only", "multi-node-reader-only",
              "multi-node-single-writer", "multi-node-multi-writer");

const SimNames sim_attachment_mode_names = SIM_NAMES(NULL, "file-system", "block-device");
