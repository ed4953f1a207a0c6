/* What the three CSI services share. Their handlers' data is a CsiEndpoint. */
#pragma once

#include "net/grpc/service.h"
#include "plugin/services/csi.pb-c.h"
#include "plugin/services/server.h"

extern const GrpcMethod csi_identity_methods[];
extern const GrpcMethod csi_controller_methods[];
extern const GrpcMethod csi_node_methods[];

/* The three together. Borrows `endpoint`. */
GrpcService csi_service(CsiEndpoint *endpoint);

/* From the wire, where an absent string is empty. The results borrow from their arguments. */
const char *csi_text(const char *text);
SimMap csi_map(SimArena *scratch, Csi__Pair *const *pairs, gsize n);
#define CSI_MAP(scratch, message, field) csi_map((scratch), (message)->field, (message)->n_##field)

/* An access mode that the plugin does not offer reads as none. */
SimCapability csi_capability(const Csi__VolumeCapability *capability);

/* Fills in the request's range. Fails the call if it is negative. */
gboolean csi_read_range(GrpcCall *call, const Csi__CapacityRange *range, SimRequest *request);

/* To the wire: `map.len` pairs. */
Csi__Pair **csi_pairs(SimArena *scratch, SimMap map);

/* Sends `request` to the plugin. Fails the call, and returns FALSE, unless the answer is OK. `out`
 * may be NULL. */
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
