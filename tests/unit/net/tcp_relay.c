#include "net/tcp_relay.h"

#include <criterion/criterion.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/socket.h"
#include "support/sandboxed.h"

#define AMPLE (60 * SIM_SECOND)
#define A_MOMENT (50 * SIM_MILLISECOND)

enum {
  RELAY_PORT = 7000,
  SERVER_PORT,
};

/* The next byte, or 0 at the end. */
static int receive(SimSched *sched, int fd) {
  guint8 byte = 0;
  g_assert_cmpint(sim_socket_wait(sched, fd, AMPLE), ==, SIM_WOKEN);
  return recv(fd, &byte, 1, 0) == 1 ? byte : 0;
}

static void talk_across_cuts(gpointer data) {
  SimSched *sched = data;
  int listener = sim_socket_listen(SERVER_PORT, NULL);
  SimTcpRelay *relay = sim_tcp_relay_new(sched, RELAY_PORT, SERVER_PORT, NULL);
  int client = sim_socket_connect(RELAY_PORT, NULL);
  g_assert_cmpint(sim_socket_wait(sched, listener, AMPLE), ==, SIM_WOKEN);
  int server = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
  g_assert_true(sim_socket_send(sched, server, "a", 1));
  g_assert_cmpint(receive(sched, client), ==, 'a');

  sim_tcp_relay_cut(relay, TRUE);
  g_assert_true(sim_socket_send(sched, client, "b", 1));
  g_assert_cmpint(sim_socket_wait(sched, server, A_MOMENT), ==, SIM_TIMED_OUT);
  sim_tcp_relay_cut(relay, FALSE);
  g_assert_cmpint(receive(sched, server), ==, 'b');

  sim_tcp_relay_cut(relay, TRUE);
  g_assert_true(sim_socket_send(sched, client, "c", 1));
  close(client);
  g_assert_cmpint(sim_socket_wait(sched, server, A_MOMENT), ==, SIM_TIMED_OUT);
  sim_tcp_relay_cut(relay, FALSE);
  g_assert_cmpint(receive(sched, server), ==, 0);
  sim_tcp_relay_free(relay);
}

static int run_fiber(SimFuseLink *link G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_REAL, 0);
  return !sim_sched_run(sched, talk_across_cuts, sched, SIM_FOREVER, NULL);
}

Test(tcp_relay, a_cut_delays_what_is_sent_and_loses_it_if_the_sender_gives_up) {
  test_run_sandboxed(&(SimSandboxOptions){SIM_SANDBOX_SEALED | SIM_SANDBOX_NO_DISK}, run_fiber,
                     NULL);
}
