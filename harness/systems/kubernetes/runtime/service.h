/* The Container Runtime Interface, over which kubelet uses a node's runtime. */
#pragma once

#include "net/grpc/service.h"
#include "systems/kubernetes/runtime/runtime.h"

/* Borrows `runtime`. */
GrpcService kube_runtime_service(KubeRuntime *runtime);

/* The rest is for the files that make up the service. */

extern const GrpcMethod kube_sandbox_methods[];
extern const GrpcMethod kube_container_methods[];

/* Two rows of a table of methods: kubelet speaks v1 from 1.23, and v1alpha2 before. */
#define KUBE_CRI_METHOD(name, request, handler)                                                    \
  {"/runtime.v1." name, &cri__##request##__descriptor, handler}, {                                 \
    "/runtime.v1alpha2." name, &cri__##request##__descriptor, handler                              \
  }

/* Gives `to` the labels and annotations of `from`, which it borrows. */
#define KUBE_COPY_LABELS(to, from)                                                                 \
  ((to)->labels = (from)->labels, (to)->n_labels = (from)->n_labels,                               \
   (to)->annotations = (from)->annotations, (to)->n_annotations = (from)->n_annotations)

/* Whether a record, with its `config`, passes the ID, state and labels of a filter, or NULL. */
#define KUBE_PASSES_FILTER(record, filter)                                                         \
  ((filter) == NULL ||                                                                             \
   (kube_passes_id((record)->id, (filter)->id) &&                                                  \
    ((filter)->state == NULL || (filter)->state->value == (int)(record)->state) &&                 \
    kube_has_labels((record)->config->labels, (record)->config->n_labels, (filter)->labels,        \
                    (filter)->n_labels)))

gboolean kube_passes_id(const char *id, const char *wanted);
gboolean kube_has_labels(Cri__Pair *const *labels, gsize n, Cri__Pair *const *wanted,
                         gsize n_wanted);

void kube_send_empty(GrpcCall *call);
void kube_send_id(GrpcCall *call, char *id);
