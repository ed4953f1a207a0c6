#include "net/grpc/server.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "disk/syscall.h"

static SimFd connect_to(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  g_strlcpy(address.sun_path, path, sizeof address.sun_path);
  SimFd fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  cr_assert_eq(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
  return fd;
}

Test(server, the_last_frame_before_a_shutdown_is_goaway) {
  /* 8 bytes of type 7 on stream 0: no call was taken up, and there is no error. */
  static const guint8 goaway[17] = {0, 0, 8, 7};
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_REAL, 0);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "socket", NULL);
  GrpcService service = {(const GrpcMethod *const[]){NULL}};
  GrpcServer *server = grpc_server_new(sched, path, service, NULL);
  g_auto(SimFd) client = connect_to(path);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
  grpc_server_free(server);
  cr_assert_eq(g_rmdir(folder), 0);

  guint8 received[256];
  ssize_t size = recv(client, received, sizeof received, MSG_WAITALL);
  cr_assert_gt(size, (ssize_t)sizeof goaway);
  cr_assert_arr_eq(received + size - sizeof goaway, goaway, sizeof goaway);
}
