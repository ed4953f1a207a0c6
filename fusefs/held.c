#include "fusefs/held.h"

#include <errno.h>

enum {
  LOOK_INTERVAL = 5000, /* Microseconds. */
  STUCK_LOOKS = 3,
};

typedef struct {
  fuse_req_t req;
  struct fuse_buf message;
  FusefsStrike strike;
  gint64 due;
  gboolean locks;
} Request;

static void free_request(Request *request) {
  g_free(request->message.mem);
  g_free(request);
}

static void abort_request(gpointer data) {
  fuse_reply_err(((Request *)data)->req, ECONNABORTED);
  free_request(data);
}

void fusefs_held_clear(FusefsHeld *held) {
  g_queue_clear_full(&held->requests, abort_request);
}

void fusefs_held_add(FusefsHeld *held, fuse_req_t req, const struct fuse_buf *message,
                     FusefsStrike strike, gboolean locks) {
  Request request = {req,
                     {.size = message->size, .mem = g_memdup2(message->mem, message->size)},
                     strike,
                     g_get_monotonic_time() + strike.effect.delay,
                     locks};
  g_queue_push_tail(&held->requests, g_memdup2(&request, sizeof request));
}

void fusefs_held_heal(FusefsHeld *held, guint fault) {
  for (GList *link = held->requests.head; link != NULL; link = link->next) {
    Request *request = link->data;
    request->strike.effect.hang &= request->strike.fault != fault;
  }
}

static gboolean waits_for_lock(pid_t pid) {
  g_autofree char *file = g_strdup_printf("/proc/%d/stat", pid);
  g_autofree char *text = NULL;
  const char *name_end = g_file_get_contents(file, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
  return name_end != NULL && g_str_has_prefix(name_end, ") D");
}

/* A caller whose mkdir hangs keeps its directory locked. Should the director need that lock, it
 * could never heal the fault, so the callers are interrupted. Go and Python then try again. */
static gboolean must_free_director(FusefsHeld *held, pid_t director, gint64 now) {
  if (now < held->next_look)
    return FALSE;
  held->next_look = now + LOOK_INTERVAL;
  held->stuck_looks = waits_for_lock(director) ? held->stuck_looks + 1 : 0;
  if (held->stuck_looks < STUCK_LOOKS)
    return FALSE;
  held->stuck_looks = 0;
  return TRUE;
}

static int next_tending(const FusefsHeld *held, gint64 now) {
  gint64 due = G_MAXINT64;
  for (GList *link = held->requests.head; link != NULL; link = link->next) {
    const Request *request = link->data;
    due = request->strike.effect.hang ? due : MIN(due, request->due);
    due = request->locks ? MIN(due, held->next_look) : due;
  }
  return due == G_MAXINT64 ? -1 : (int)CLAMP((due - now + 999) / 1000, 0, G_MAXINT);
}

int fusefs_held_tend(FusefsHeld *held, pid_t director, FusefsResumeFunc resume, gpointer data) {
  if (held->requests.length == 0)
    return -1;
  gint64 now = g_get_monotonic_time();
  gboolean free_director = must_free_director(held, director, now);
  for (guint left = held->requests.length; left > 0; left--) {
    Request *request = g_queue_pop_head(&held->requests);
    FusefsEffect effect = request->strike.effect;
    if (fuse_req_interrupted(request->req) || (free_director && request->locks)) {
      fuse_reply_err(request->req, EINTR);
    } else if (effect.hang || now < request->due) {
      g_queue_push_tail(&held->requests, request);
      continue;
    } else if (effect.errnum != 0) {
      fuse_reply_err(request->req, effect.errnum);
    } else {
      /* The kernel knows a request only by its number, which the copy has too. */
      fuse_reply_none(request->req);
      resume(&request->message, request->strike.fault, data);
    }
    free_request(request);
  }
  return next_tending(held, now);
}
