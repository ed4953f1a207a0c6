#include "batch/wire.h"

#include "base/error.h"
#include "base/process.h"

/* The move_*() functions write a value if there is `out`, and otherwise read it. With one
 * description of the layout for both directions, the two ends cannot disagree. */
typedef struct {
  GByteArray *out;
  const guint8 *next;
  gsize left;
  SimArena *arena; /* For what is read. */
} Wire;

typedef struct {
  guint32 kind;
  guint32 size; /* Of what follows. */
} Header;

static const guint8 *take(Wire *wire, gsize size) {
  g_assert(size <= wire->left);
  wire->next += size;
  wire->left -= size;
  return wire->next - size;
}

static void move_bytes(Wire *wire, gpointer value, gsize size) {
  if (wire->out != NULL)
    g_byte_array_append(wire->out, value, (guint)size);
  else
    memcpy(value, take(wire, size), size);
}

#define MOVE(wire, value) move_bytes((wire), &(value), sizeof(value))

/* Moves a list's length, and makes room for the items if they are to be read. */
#define MOVE_LENGTH(wire, list)                                                                    \
  (MOVE(wire, (list).len),                                                                         \
   (wire)->out == NULL                                                                             \
       ? (list).items = sim_arena_alloc((wire)->arena, (list).len * sizeof *(list).items)          \
       : NULL)

static void move_text(Wire *wire, const char **text) {
  guint size = *text != NULL ? (guint)strlen(*text) + 1 : 0;
  MOVE(wire, size);
  if (size > 0 && wire->out != NULL)
    g_byte_array_append(wire->out, (const guint8 *)*text, size);
  else if (size > 0)
    *text = sim_arena_intern(wire->arena, (const char *)take(wire, size));
}

static void move_violations(Wire *wire, SimViolations *violations) {
  MOVE_LENGTH(wire, *violations);
  SIM_EACH (violation, *violations) {
    MOVE(wire, violation->rule);
    MOVE(wire, violation->at_fault);
    MOVE(wire, violation->step);
    MOVE(wire, violation->event);
    MOVE(wire, violation->call);
    move_text(wire, &violation->message);
    move_text(wire, &violation->node);
    move_text(wire, &violation->volume);
    move_text(wire, &violation->other_volume);
    move_text(wire, &violation->job);
    move_text(wire, &violation->harm);
  }
}

static void move_event(Wire *wire, SimEvent *event) {
  MOVE(wire, event->kind);
  MOVE(wire, event->step);
  MOVE(wire, event->time);
  MOVE(wire, event->repeats);
  MOVE(wire, event->call);
  MOVE(wire, event->code);
  MOVE(wire, event->changed);
  move_text(wire, &event->node);
  move_text(wire, &event->volume);
  move_text(wire, &event->alloc);
  move_text(wire, &event->path);
  move_text(wire, &event->text);
  move_text(wire, &event->staging_path);
}

static void move_map(Wire *wire, SimMap *map) {
  MOVE_LENGTH(wire, *map);
  SIM_EACH (pair, *map) {
    move_text(wire, &pair->key);
    move_text(wire, &pair->value);
  }
}

static void move_placements(Wire *wire, SimPlacements *placements) {
  MOVE_LENGTH(wire, *placements);
  SIM_EACH (placement, *placements) {
    move_text(wire, &placement->node);
    move_text(wire, &placement->path);
    move_text(wire, &placement->volume);
  }
}

static void move_result(Wire *wire, SimResult *result) {
  MOVE(wire, result->status);
  MOVE(wire, result->seed);
  MOVE(wire, result->simulated);
  move_text(wire, &result->reason);
  move_violations(wire, &result->violations);
  move_violations(wire, &result->warnings);
  MOVE_LENGTH(wire, result->events);
  SIM_EACH (event, result->events) {
    if (wire->out == NULL)
      *event = sim_arena_array(wire->arena, SimEvent, 1);
    move_event(wire, *event);
  }
  move_placements(wire, &result->mounts);
  move_placements(wire, &result->attachments);
  move_map(wire, &result->jobs);
  move_map(wire, &result->uses);
}

static gboolean send_message(int fd, SimMessageKind kind, const GByteArray *body, GError **error) {
  Header header = {kind, body->len};
  int errnum = sim_write_all(fd, &header, sizeof header);
  if (errnum == 0)
    errnum = sim_write_all(fd, body->data, body->len);
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot send a result");
}

gboolean sim_wire_send_result(int fd, const SimResult *result, GError **error) {
  g_autoptr(GByteArray) body = g_byte_array_new();
  move_result(&(Wire){.out = body}, (SimResult *)result);
  return send_message(fd, SIM_MESSAGE_RESULT, body, error);
}

gboolean sim_wire_send_log(int fd, const char *name, GBytes *contents, GError **error) {
  g_autoptr(GByteArray) body = g_byte_array_new();
  g_byte_array_append(body, (const guint8 *)name, (guint)strlen(name) + 1);
  g_byte_array_append(body, g_bytes_get_data(contents, NULL), (guint)g_bytes_get_size(contents));
  return send_message(fd, SIM_MESSAGE_LOG, body, error);
}

static void receive_log(Wire *body, GHashTable *logs) {
  char *name = g_strndup((const char *)body->next, body->left);
  take(body, strlen(name) + 1);
  g_hash_table_insert(logs, name, g_bytes_new(body->next, body->left));
}

SimResult *sim_wire_receive(const GByteArray *stream, GHashTable *logs) {
  Wire wire = {.next = stream->data, .left = stream->len};
  Wire last_result = {0};
  while (wire.left >= sizeof(Header)) {
    Header header;
    MOVE(&wire, header);
    if (header.size > wire.left)
      break;
    Wire body = {.next = take(&wire, header.size), .left = header.size};
    if (header.kind == SIM_MESSAGE_LOG)
      receive_log(&body, logs);
    else
      last_result = body;
  }
  if (last_result.next == NULL)
    return NULL;
  SimResult *result = sim_result_new(SIM_STATUS_ERROR, NULL);
  last_result.arena = result->arena;
  move_result(&last_result, result);
  return result;
}
