#include "systems/kubernetes/layout.h"

#define CSI "plugins/kubernetes\\.io/csi/"
#define DEVICES CSI "(?<block>volumeDevices)/"
#define VOLUME "(?<volume>[^/]+)"
#define POD "(?<user>[^/]+)"

/* A volume goes by the name of its PersistentVolume. The binds that kubelet itself makes of a
 * target, for `subPath` and for a block device, are none of the driver's and are left out. */
static const SimPathPattern patterns[] = {
    {SIM_ROLE_TARGET, "", "pods/" POD "/volumes/kubernetes\\.io~csi/" VOLUME "/mount"},
    {SIM_ROLE_STAGE, "", CSI "pv/" VOLUME "/globalmount"}, /* Up to 1.23. */
    {SIM_ROLE_STAGE, "", CSI "[^/]+/(?<digest>[0-9a-f]{64})/globalmount"},
    {SIM_ROLE_TARGET, "", DEVICES "publish/" VOLUME "/" POD},
    {SIM_ROLE_STAGE, "", DEVICES "staging/" VOLUME},
};

const SimLayout kube_layout = {
    .patterns = {patterns, G_N_ELEMENTS(patterns)},
    .user_noun = "pod",
    .volume_command = "kubectl get pv NAME -o yaml",
};
