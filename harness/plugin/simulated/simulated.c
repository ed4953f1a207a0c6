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
      .origins = g_hash_table_new(NULL, NULL),
      .busy = g_hash_table_new(subject_hash, subject_equal),
  };
  sim_created_names_init(&self->names, world);
  return self;
}

static void free_driver(gpointer self) {
  SimSimulated *driver = self;
  sim_created_names_clear(&driver->names);
  g_hash_table_unref(driver->origins);
  g_hash_table_unref(driver->busy);
  g_free(driver);
}

static void expect_create(gpointer self, const char *name, SimVolume *volume) {
  sim_created_names_expect(&((SimSimulated *)self)->names, name, volume);
}

static SimBacking *resolve(gpointer self, const SimRequest *request) {
  return sim_created_names_resolve(&((const SimSimulated *)self)->names, request);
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
