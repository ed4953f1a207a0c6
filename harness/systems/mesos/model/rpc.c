#include "systems/mesos/model/rpc.h"

#define FIRST_RETRY_LIMIT (10 * SIM_SECOND)
#define LAST_RETRY_LIMIT (10 * SIM_MINUTE)

SimDuration mesos_retry_limit(guint n) {
  SimDuration limit = FIRST_RETRY_LIMIT;
  for (guint i = 0; i < n && limit < LAST_RETRY_LIMIT; i++)
    limit *= 2;
  return MIN(limit, LAST_RETRY_LIMIT);
}

/* Any time up to the limit. Seed 0 takes all of it. */
static SimDuration retry_delay(SimSched *sched, guint n) {
  SimDuration limit = mesos_retry_limit(n);
  return limit - sim_choose(sched, (guint)(limit / SIM_MILLISECOND)) * SIM_MILLISECOND;
}

static gboolean should_retry(const MesosHost *host, SimCall call, SimCode code) {
  return mesos_has(host, MESOS_RETRIES) &&
         (call == SIM_CALL_CREATE_VOLUME || call == SIM_CALL_DELETE_VOLUME) &&
         (code == SIM_CODE_DEADLINE_EXCEEDED || code == SIM_CODE_UNAVAILABLE);
}

static gboolean await_plugin(MesosHost *host) {
  while (!sim_plugin_is_running(host->plugin, host->node))
    if (sim_cond_wait(host->sched, &host->plugin_started, SIM_FOREVER) == SIM_CANCELLED)
      return FALSE;
  return !sim_cancelled(host->sched);
}

gboolean mesos_call(MesosHost *host, const SimRequest *request, SimResponse *out, GError **error) {
  for (guint n = 0; await_plugin(host); n++) {
    SimResponse response = sim_plugin_call(host->plugin, host->node, request, MESOS_CALL_TIMEOUT);
    if (sim_cancelled(host->sched))
      break;
    if (response.code == SIM_CODE_OK) {
      if (out != NULL)
        *out = response;
      return TRUE;
    }
    if (!should_retry(host, request->call, response.code))
      return sim_fail(error, SIM_ERROR_REFUSED, "%s gave %s: %s",
                      sim_name_of(&sim_call_names, request->call),
                      sim_name_of(&sim_code_names, response.code), response.message);
    if (!sim_sleep(host->sched, retry_delay(host->sched, n)))
      break;
  }
  return mesos_cancelled(error);
}

SimCapability mesos_capability(SimAttachmentMode mode) {
  return (SimCapability){.access_mode = SIM_ACCESS_SINGLE_NODE_WRITER, .attachment_mode = mode};
}

SimMap mesos_parameters(const char *profile, SimPair *storage) {
  *storage = (SimPair){"profile", profile};
  return (SimMap){.items = storage, .len = profile != NULL ? 1 : 0};
}
