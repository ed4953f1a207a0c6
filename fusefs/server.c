#include "fusefs/server.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "fusefs/channel.h"
#include "fusefs/request.h"

static void on_init(G_GNUC_UNUSED void *data, struct fuse_conn_info *connection) {
  /* Leave set-user-ID bits to the kernel, and spare it a look at the attributes before each read.
   */
  connection->want &= ~(unsigned)(FUSE_CAP_HANDLE_KILLPRIV | FUSE_CAP_AUTO_INVAL_DATA);
  /* A request that is held must be in memory. */
  connection->want &= ~(unsigned)FUSE_CAP_SPLICE_READ;
}

static struct fuse_session *open_session(FusefsServer *server, int device) {
  struct fuse_lowlevel_ops ops = {.init = on_init};
  fusefs_add_name_ops(&ops);
  fusefs_add_file_ops(&ops);
  fusefs_add_listing_ops(&ops);
  char program[] = "fusefs";
  struct fuse_args args = FUSE_ARGS_INIT(1, ((char *[]){program, NULL}));
  struct fuse_session *session = fuse_session_new(&args, &ops, sizeof ops, server);
  fuse_opt_free_args(&args);

  /* A caller that is killed takes its request back, perhaps between our poll and our read. */
  fcntl(device, F_SETFL, O_NONBLOCK);
  g_autofree char *mounted = g_strdup_printf("/dev/fd/%d", device);
  if (session != NULL && fuse_session_mount(session, mounted) == 0)
    return session;
  g_clear_pointer(&session, fuse_session_destroy);
  close(device);
  return NULL;
}

FusefsServer *fusefs_server_new(int device, int channel, pid_t director, FusefsLimits limits) {
  g_autoptr(FusefsServer) server = g_new0(FusefsServer, 1);
  server->fs = fusefs_new(limits);
  server->lobby = fusefs_tree_new(limits);
  server->lobby_view.top = fusefs_tree_add_top(server->lobby);
  FusefsSpec dir = {.mode = S_IFDIR | 0555};
  fusefs_make(server->lobby, server->lobby_view.top, FUSEFS_NODES_DIR, &dir, NULL);
  fusefs_make(server->lobby, server->lobby_view.top, FUSEFS_VOLUMES_DIR, &dir, NULL);
  server->channel = channel;
  server->director = director;
  server->listings = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_byte_array_unref, NULL);
  server->session = open_session(server, device);
  return server->session != NULL ? g_steal_pointer(&server) : NULL;
}

void fusefs_server_free(FusefsServer *server) {
  if (server == NULL)
    return;
  fusefs_held_clear(&server->held);
  g_clear_pointer(&server->session, fuse_session_destroy);
  free(server->buffer.mem);
  if (server->channel >= 0)
    close(server->channel);
  g_hash_table_unref(server->listings);
  fusefs_tree_free(server->lobby);
  fusefs_free(server->fs);
  g_free(server);
}

/* Gives a new view its place in the mount, and replies with that path. */
static void show_view(FusefsServer *server, const char *label, FusefsReply *reply) {
  FusefsView *view = fusefs_view(server->fs, reply->id);
  const char *dir_name = view->local ? FUSEFS_NODES_DIR : FUSEFS_VOLUMES_DIR;
  g_autofree char *name =
      view->local ? g_strdup(label) : g_strdup_printf("%.200s@%u", label ? label : "", view->id);
  g_strdelimit(name, "/", '_');
  FusefsNode *node = NULL;
  fusefs_lookup(server->lobby_view.top, dir_name, &node);
  reply->errnum = fusefs_make(server->lobby, node, name, &(FusefsSpec){S_IFDIR}, &node);
  if (reply->errnum != 0)
    return;
  node->user_data = view;
  reply->data = g_strconcat(dir_name, "/", name, NULL);
}

static FusefsReply execute(const FusefsCommand *command, gpointer data) {
  FusefsServer *server = data;
  FusefsReply reply = fusefs_execute(server->fs, command);
  if (reply.errnum == 0 && (command->verb == FUSEFS_ADD_LOCAL || command->verb == FUSEFS_ADD_VIEW))
    show_view(server, command->path, &reply);
  if (command->verb == FUSEFS_HEAL) {
    fusefs_held_heal(&server->held, command->fault);
    server->retry = (FusefsRetry){0};
  }
  return reply;
}

static void handle(const struct fuse_buf *message, guint after, gpointer data) {
  FusefsServer *server = data;
  server->current = message;
  server->after = after;
  fuse_session_process_buf(server->session, message);
  server->current = NULL;
}

void fusefs_server_run(FusefsServer *server, int until) {
  for (;;) {
    int timeout = fusefs_held_tend(&server->held, server->director, handle, server);
    int device = fuse_session_exited(server->session) ? -1 : fuse_session_fd(server->session);
    struct pollfd fds[] = {{until, POLLIN}, {device, POLLIN}, {server->channel, POLLIN}};
    if ((poll(fds, G_N_ELEMENTS(fds), timeout) < 0 && errno != EINTR) || fds[0].revents != 0)
      return;
    if (fds[1].revents != 0) {
      int size = fuse_session_receive_buf(server->session, &server->buffer);
      if (size > 0)
        handle(&server->buffer, 0, server);
      else if (size != -EAGAIN && size != -EINTR)
        fuse_session_exit(server->session);
    }
    if (fds[2].revents != 0 && !fusefs_channel_answer(server->channel, execute, server)) {
      close(server->channel);
      server->channel = -1;
    }
  }
}
