/* The container runtime of one node. Its pods and containers are records in this process, so they
 * outlive kubelet. A container of one of the scenario's pods is reported to the world as a task. */
#pragma once

#include "systems/kubernetes/runtime/cri.pb-c.h"
#include "world/job.h"

/* A container has its job's Nth mount at this path and N. */
#define KUBE_MOUNT_PREFIX "/volumes/"

/* With their wire values. */
typedef enum {
  KUBE_SANDBOX_READY,
  KUBE_SANDBOX_NOT_READY,
} KubeSandboxState;

typedef enum {
  KUBE_CONTAINER_CREATED,
  KUBE_CONTAINER_RUNNING,
  KUBE_CONTAINER_EXITED,
} KubeContainerState;

typedef struct KubeRuntime KubeRuntime;

/* Times are in nanoseconds since 1970. */
typedef struct {
  char *id;
  Cri__PodConfig *config;
  KubeSandboxState state;
  gint64 created_at;
} KubeSandbox;

typedef struct {
  KubeRuntime *runtime;
  char *id;
  const KubeSandbox *sandbox;
  Cri__ContainerConfig *config;
  SimAlloc *alloc; /* NULL in a pod that was made from a shell. */

  KubeContainerState state;
  gint64 created_at, started_at, finished_at;
  int exit_code;
  SimTime exit_due; /* 0 until it is told to stop. */
} KubeContainer;

typedef struct {
  /* Gives the allocation of the pod with that UID, or NULL. May wait. */
  SimAlloc *(*find_alloc)(const char *uid, gpointer data);
  /* Comes just before a task starts, and after it has started or exited. */
  void (*on_task)(SimAlloc *alloc, gpointer data);
  gpointer data;
} KubeRuntimeHooks;

struct KubeRuntime {
  SimNode *node;
  const char *root; /* Kubelet's root directory. */
  KubeRuntimeHooks hooks;

  GPtrArray *sandboxes;  /* Of KubeSandbox. */
  GPtrArray *containers; /* Of KubeContainer. */
  guint n_made;
  guint64 n_listings; /* How often kubelet has listed the sandboxes: once a second. */
  SimScope *timers;
  SimCond exited;
};

/* Borrows `root`. */
KubeRuntime *kube_runtime_new(SimNode *node, const char *root, KubeRuntimeHooks hooks);
void kube_runtime_free(KubeRuntime *runtime);

/* Each returns NULL if there is none. */
KubeSandbox *kube_runtime_find_sandbox(const KubeRuntime *runtime, const char *id);
KubeContainer *kube_runtime_find_container(const KubeRuntime *runtime, const char *id);
KubeContainer *kube_runtime_find_running(const KubeRuntime *runtime, const SimAlloc *alloc);

/* Both copy `config`. */
KubeSandbox *kube_runtime_add_sandbox(KubeRuntime *runtime, const Cri__PodConfig *config);
KubeContainer *kube_runtime_add_container(KubeRuntime *runtime, const KubeSandbox *sandbox,
                                          const Cri__ContainerConfig *config, SimAlloc *alloc);

/* Each kills what still runs in it. */
void kube_runtime_stop_sandbox(KubeRuntime *runtime, KubeSandbox *sandbox);
void kube_runtime_remove_sandbox(KubeRuntime *runtime, KubeSandbox *sandbox);
void kube_runtime_remove_container(KubeRuntime *runtime, KubeContainer *container);

/* Stops every sandbox. Their records stay, as they do on a real runtime's disk. */
void kube_runtime_lose_power(KubeRuntime *runtime);

void kube_container_start(KubeContainer *container);

/* Makes it exit once its job's `stop_delay` has passed, or `timeout` if that is sooner. */
void kube_container_stop(KubeContainer *container, SimDuration timeout);

/* Makes it exit now, if it runs. */
void kube_container_exit(KubeContainer *container, int exit_code);
