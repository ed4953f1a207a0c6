#include "systems/nomad/model/server/users.h"

/* One live claim, from the moment `from` until just before `until`. It is in the world's arena. */
struct NomadUser {
  const NomadAlloc *alloc;
  guint serial; /* Its holder's, which orders the queue. */
  guint from, until;
  GList link;
};

static GQueue *users_on(const NomadNode *node, const NomadVolume *volume) {
  return node->users != NULL ? g_hash_table_lookup(node->users, volume) : NULL;
}

void nomad_users_add(NomadHolder *holder) {
  NomadVolume *volume = holder->volume;
  NomadNode *node = holder->alloc->node;
  SimArena *arena = volume->server->world->arena;
  if (node->users == NULL)
    node->users = g_hash_table_new(NULL, NULL);
  GQueue *users = users_on(node, volume);
  if (users == NULL) {
    users = sim_arena_array(arena, GQueue, 1);
    g_hash_table_insert(node->users, volume, users);
  }

  NomadUser *user = holder->user = sim_arena_array(arena, NomadUser, 1);
  *user = (NomadUser){holder->alloc, holder->serial, ++volume->user_changes, G_MAXUINT,
                      .link.data = user};
  GList *older = users->tail;
  while (older != NULL && ((const NomadUser *)older->data)->serial > user->serial)
    older = older->prev;
  g_queue_insert_after_link(users, older, &user->link);
}

void nomad_users_remove(NomadHolder *holder) {
  holder->user->until = ++holder->volume->user_changes;
}

const NomadAlloc *nomad_users_find(const NomadVolume *volume, const NomadNode *node, guint moment,
                                   const NomadAlloc *ignored) {
  GQueue *users = users_on(node, volume);
  for (GList *link = users != NULL ? users->tail : NULL, *older; link != NULL; link = older) {
    older = link->prev;
    const NomadUser *user = link->data;
    /* An allocation that is terminal stays so. */
    if (nomad_alloc_is_terminal(user->alloc))
      g_queue_unlink(users, link);
    else if (user->alloc != ignored && user->from <= moment && moment < user->until)
      return user->alloc;
  }
  return NULL;
}

void nomad_users_clear(NomadNode *node) {
  g_clear_pointer(&node->users, g_hash_table_unref);
}
