/* One Nomad agent, through all its restarts. If it exits unasked, the run is aborted. */
#pragma once

#include "real/agent_log.h"

typedef struct RealAgent RealAgent;

/* `title` names it in messages, and `dir` holds its agent.hcl. Takes `log`. */
RealAgent *real_agent_new(SimSched *sched, const char *title, const char *dir, RealLog *log);

/* Kills it if it runs. */
void real_agent_free(RealAgent *agent);

gboolean real_agent_start(RealAgent *agent, const char *binary, GError **error);
gboolean real_agent_is_running(const RealAgent *agent);

/* Asks it to shut down. */
void real_agent_interrupt(RealAgent *agent);

/* Kills it, with what it has started. */
void real_agent_kill(RealAgent *agent);

/* Waits for at most `timeout` or SIM_FOREVER; SIM_WOKEN once it no longer runs. */
SimWake real_agent_wait(RealAgent *agent, SimDuration timeout);

/* The counts of its log; see real/agent_log.h. */
guint64 real_agent_n_errors(const RealAgent *agent);
guint64 real_agent_n_failures(const RealAgent *agent);

/* Sets `error` to "TITLE PROBLEM" and the end of its log, and returns FALSE. */
gboolean real_agent_fail(const RealAgent *agent, GError **error, const char *problem);
