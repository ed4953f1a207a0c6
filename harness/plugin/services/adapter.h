/* What the three CSI services share. Their handlers' data is a CsiEndpoint. */
#pragma once

#include "net/grpc/service.h"
#include "plugin/services/csi.pb-c.h"
#include "plugin/services/server.h"

/* The wire values of capabilities: of the plugin, */
enum {
  CSI_CONTROLLER_SERVICE = 1,
  CSI_ACCESSIBILITY_CONSTRAINTS = 2,
  CSI_ONLINE_EXPANSION = 1,
};

/* of its controller, */
enum {
  CSI_CREATE_DELETE_VOLUME = 1,
  CSI_PUBLISH_UNPUBLISH_VOLUME = 2,
  CSI_LIST_VOLUMES = 3,
  CSI_GET_CAPACITY = 4,
  CSI_PUBLISH_READONLY = 8,
  CSI_CONTROLLER_EXPAND_VOLUME = 9,
};

/* and of its nodes. */
enum {
  CSI_STAGE_UNSTAGE_VOLUME = 1,
  CSI_GET_VOLUME_STATS = 2,
  CSI_NODE_EXPAND_VOLUME = 3,
};

extern const GrpcMethod csi_identity_methods[];
extern const GrpcMethod csi_controller_methods[];
extern const GrpcMethod csi_node_methods[];

/* The three together. Borrows `endpoint`. */
GrpcService csi_service(CsiEndpoint *endpoint);

/* From the wire, where an absent string is empty. The results borrow from their arguments. */
const char *csi_text(const char *text);
SimMap csi_map(SimArena *scratch, Csi__Pair *const *pairs, gsize n);
#define CSI_MAP(scratch, message, field) csi_map((scratch), (message)->field, (message)->n_##field)

/* The two modes that refine single-node-writer read as that, and an unknown one as none. */
SimCapability csi_capability(const Csi__VolumeCapability *capability);

/* Fills in the request's range. Fails the call if it is negative. */
gboolean csi_read_range(GrpcCall *call, const Csi__CapacityRange *range, SimRequest *request);

/* To the wire: `map.len` pairs. */
Csi__Pair **csi_pairs(SimArena *scratch, SimMap map);

/* Sends `request` to the plugin. Returns whether the caller is to answer: if not, the call has
 * failed, or a real driver's own answer has been sent. `out` may be NULL. */
gboolean csi_forward(GrpcCall *call, const CsiEndpoint *endpoint, const SimRequest *request,
                     SimResponse *out);

/* The same for a call whose answer is empty, which it sends. */
void csi_relay(GrpcCall *call, const CsiEndpoint *endpoint, const SimRequest *request);

/* One line of a list of capabilities, with the wire value of its enum. */
typedef struct {
  gboolean offered;
  int type;
  int volume_expansion;
} CsiOffer;

void csi_send_offers(GrpcCall *call, const CsiOffer *offers, gsize n);
