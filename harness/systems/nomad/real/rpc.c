#include "systems/nomad/real/rpc.h"

#include <msgpack.h>
#include <unistd.h>

#include "base/error.h"
#include "net/socket.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(msgpack_sbuffer, msgpack_sbuffer_destroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(msgpack_unpacked, msgpack_unpacked_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(msgpack_unpacker, msgpack_unpacker_free)

enum {
  READ_BYTES = 64 * 1024,
};

/* One request and its answer. Each is a header followed by a body. */
typedef struct {
  SimSched *sched;
  SimDuration timeout;
  int fd;
} Exchange;

void nomad_real_volume_state_free(NomadRealVolumeState *state) {
  if (state == NULL)
    return;
  g_hash_table_unref(state->claims);
  g_free(state);
}

static void pack_text(msgpack_packer *packer, const char *text) {
  /* Nomad's codec predates the short form of a string. */
  msgpack_pack_v4raw(packer, strlen(text));
  msgpack_pack_v4raw_body(packer, text, strlen(text));
}

static void pack_map(msgpack_packer *packer, const SimPair *pairs, gsize n) {
  msgpack_pack_map(packer, n);
  for (gsize i = 0; i < n; i++) {
    pack_text(packer, pairs[i].key);
    pack_text(packer, pairs[i].value);
  }
}

static gboolean send_request(const Exchange *exchange, const SimVolumeSpec *volume,
                             GError **error) {
  const guint8 plain_rpc = 1;
  const SimPair header[] = {{"ServiceMethod", "CSIVolume.Get"}};
  const SimPair body[] = {
      {"ID", volume->id}, {"Namespace", volume->namespace}, {"Region", "global"}};

  g_auto(msgpack_sbuffer) buffer = {0};
  msgpack_packer packer;
  msgpack_packer_init(&packer, &buffer, msgpack_sbuffer_write);
  msgpack_pack_uint8(&packer, plain_rpc);
  pack_map(&packer, header, G_N_ELEMENTS(header));
  pack_map(&packer, body, G_N_ELEMENTS(body));

  return sim_socket_send(exchange->sched, exchange->fd, buffer.data, buffer.size) ||
         sim_fail(error, SIM_ERROR_FAILED, "the server's RPC port hung up");
}

static gboolean receive(const Exchange *exchange, msgpack_unpacker *unpacker, msgpack_unpacked *out,
                        GError **error) {
  msgpack_unpack_return result;
  while ((result = msgpack_unpacker_next(unpacker, out)) == MSGPACK_UNPACK_CONTINUE) {
    SimWake wake = sim_socket_wait(exchange->sched, exchange->fd, exchange->timeout);
    ssize_t size = 0;
    if (wake == SIM_WOKEN && msgpack_unpacker_reserve_buffer(unpacker, READ_BYTES))
      size = read(exchange->fd, msgpack_unpacker_buffer(unpacker), READ_BYTES);
    if (size <= 0)
      return sim_fail(error, wake == SIM_CANCELLED ? SIM_ERROR_CANCELLED : SIM_ERROR_FAILED,
                      "the server's RPC port gave no answer");
    msgpack_unpacker_buffer_consumed(unpacker, (size_t)size);
  }
  return result == MSGPACK_UNPACK_SUCCESS ||
         sim_fail(error, SIM_ERROR_FAILED, "the server's RPC answer is not msgpack");
}

static char *copy_text(msgpack_object object) {
  if (object.type != MSGPACK_OBJECT_STR || object.via.str.size == 0)
    return NULL;
  return g_strndup(object.via.str.ptr, object.via.str.size);
}

static guint64 number(msgpack_object object) {
  return object.type == MSGPACK_OBJECT_POSITIVE_INTEGER ? object.via.u64 : 0;
}

static msgpack_object_map entries(msgpack_object object) {
  return object.type == MSGPACK_OBJECT_MAP ? object.via.map : (msgpack_object_map){0};
}

static msgpack_object member(msgpack_object object, const char *name) {
  msgpack_object_map map = entries(object);
  for (guint i = 0; i < map.size; i++) {
    g_autofree char *key = copy_text(map.ptr[i].key);
    if (g_strcmp0(key, name) == 0)
      return map.ptr[i].val;
  }
  return (msgpack_object){MSGPACK_OBJECT_NIL};
}

static SimClaimState past_claim_state(msgpack_object claim) {
  static const SimClaimState states[] = {SIM_CLAIM_TAKEN, SIM_CLAIM_NODE_DETACHED,
                                         SIM_CLAIM_CONTROLLER_DETACHED, SIM_CLAIM_READY_TO_FREE,
                                         SIM_CLAIM_UNPUBLISHING};
  /* A checkpoint has no modes. A past claim with them was made up for this very read, because its
   * allocation is terminal; nothing has begun to release it. */
  g_autofree char *mode = copy_text(member(claim, "AccessMode"));
  guint64 state = number(member(claim, "State"));
  return mode == NULL && state < G_N_ELEMENTS(states) ? states[state] : SIM_CLAIM_TAKEN;
}

static void add_claims(NomadRealVolumeState *state, msgpack_object claims, gboolean past) {
  msgpack_object_map map = entries(claims);
  for (guint i = 0; i < map.size; i++) {
    char *alloc_id = copy_text(map.ptr[i].key);
    SimClaimState claim = past ? past_claim_state(map.ptr[i].val) : SIM_CLAIM_TAKEN;
    if (alloc_id != NULL)
      g_hash_table_insert(state->claims, alloc_id, GUINT_TO_POINTER(claim));
  }
}

static NomadRealVolumeState *read_answer(const Exchange *exchange, GError **error) {
  g_autoptr(msgpack_unpacker) unpacker = msgpack_unpacker_new(READ_BYTES);
  g_auto(msgpack_unpacked) part = {0};
  if (!receive(exchange, unpacker, &part, error))
    return NULL;
  g_autofree char *refusal = copy_text(member(part.data, "Error"));
  if (refusal != NULL) {
    sim_fail(error, SIM_ERROR_FAILED, "CSIVolume.Get: %s", refusal);
    return NULL;
  }
  if (!receive(exchange, unpacker, &part, error))
    return NULL;

  msgpack_object volume = member(part.data, "Volume");
  NomadRealVolumeState *state = g_new(NomadRealVolumeState, 1);
  state->capacity = number(member(volume, "Capacity"));
  state->claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  add_claims(state, member(volume, "ReadClaims"), FALSE);
  add_claims(state, member(volume, "WriteClaims"), FALSE);
  add_claims(state, member(volume, "PastClaims"), TRUE);
  return state;
}

NomadRealVolumeState *nomad_real_rpc_get_volume(SimSched *sched, guint port,
                                                const SimVolumeSpec *volume, SimDuration timeout,
                                                GError **error) {
  Exchange exchange = {sched, timeout, sim_socket_connect(port, error)};
  if (exchange.fd < 0)
    return NULL;
  NomadRealVolumeState *state =
      send_request(&exchange, volume, error) ? read_answer(&exchange, error) : NULL;
  close(exchange.fd);
  return state;
}
