#include "plugin/simulated/state.h"
#include "world/order.h"

/* Controller calls overlap when they are for the same volume and the same node, or both for none.
 * Equal strings in requests are the same pointer. */
static const char *volume_named(const SimCallInfo *call) {
  return call->request->volume_id != NULL ? call->request->volume_id : call->request->name;
}

static guint subject_hash(gconstpointer data) {
  const SimCallInfo *call = data;
  return g_direct_hash(volume_named(call)) * 31 + g_direct_hash(call->node);
}

static gboolean subject_equal(gconstpointer left, gconstpointer right) {
  const SimCallInfo *a = left;
  const SimCallInfo *b = right;
  return volume_named(a) == volume_named(b) && a->node == b->node;
}

static gpointer create(const SimDriver *driver G_GNUC_UNUSED, SimWorld *world) {
  SimSimulated *self = g_new(SimSimulated, 1);
  *self = (SimSimulated){
      .world = world,
      .created = g_hash_table_new(g_str_hash, g_str_equal),
      .expected = g_hash_table_new(g_str_hash, g_str_equal),
      .origins = g_hash_table_new(NULL, NULL),
      .busy = g_hash_table_new(subject_hash, subject_equal),
  };
  return self;
}

static void free_driver(gpointer self) {
  SimSimulated *driver = self;
  g_hash_table_unref(driver->created);
  g_hash_table_unref(driver->expected);
  g_hash_table_unref(driver->origins);
  g_hash_table_unref(driver->busy);
  g_free(driver);
}

static void expect_create(gpointer self, const char *name, SimVolume *volume) {
  g_hash_table_insert(((SimSimulated *)self)->expected, (gpointer)name, volume);
}

/* The volume that CreateVolume would answer with: the one that has the name, else the one that the
 * name was announced for. */
static SimBacking *backing_named(const SimSimulated *driver, const char *name) {
  if (name == NULL)
    return NULL;
  SimBacking *backing = g_hash_table_lookup(driver->created, name);
  if (backing != NULL && backing->exists)
    return backing;
  const SimVolume *volume = g_hash_table_lookup(driver->expected, name);
  return volume != NULL ? volume->declared : NULL;
}

static SimBacking *resolve(gpointer self, const SimRequest *request) {
  const SimSimulated *driver = self;
  return request->call == SIM_CALL_CREATE_VOLUME
             ? backing_named(driver, request->name)
             : sim_world_find_backing(driver->world, request->volume_id);
}

static gboolean changes_storage(SimCall call) {
  return call == SIM_CALL_CREATE_VOLUME || call == SIM_CALL_DELETE_VOLUME ||
         call == SIM_CALL_CONTROLLER_PUBLISH || call == SIM_CALL_CONTROLLER_UNPUBLISH ||
         call == SIM_CALL_CONTROLLER_EXPAND;
}

static gboolean admit(gpointer self, SimDriverCall *call) {
  SimSimulated *driver = self;
  if (!driver->world->plugin.strict)
    return TRUE;
  gboolean tracked = changes_storage(call->info.request->call);
  const SimCallInfo *other =
      tracked ? g_hash_table_lookup(driver->busy, &call->info) : sim_order_overlap(&call->info);
  if (other != NULL)
    return sim_call_refuse(call, SIM_CODE_ABORTED, "%s is still in flight for this volume",
                           sim_name_of(&sim_call_names, other->request->call));
  if (tracked)
    g_hash_table_add(driver->busy, &call->info);
  return TRUE;
}

static void serve(gpointer self, SimDriverCall *call) {
  SimSimulated *driver = self;
  if (!sim_simulated_check_arguments(driver, call) ||
      (driver->world->plugin.strict && !sim_simulated_check_strictly(driver, call)))
    return;
  if (sim_call_is_node(call->info.request->call))
    sim_simulated_serve_node(driver, call);
  else
    sim_simulated_serve_controller(driver, call);
}

static void finish(gpointer self, const SimDriverCall *call) {
  SimSimulated *driver = self;
  if (g_hash_table_lookup(driver->busy, &call->info) == &call->info)
    g_hash_table_remove(driver->busy, &call->info);
}

const SimDriver sim_simulated_driver = {
    .create = create,
    .free = free_driver,
    .expect_create = expect_create,
    .resolve = resolve,
    .admit = admit,
    .serve = serve,
    .finish = finish,
};
