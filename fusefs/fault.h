/* Faults by path, operation and count. They only decide; waiting is for whoever asks. */
#pragma once

#include "fusefs/op.h"
#include "fusefs/view.h"

/* One of an errno, a wait until the fault is healed, or a delay in microseconds. */
typedef struct {
  int errnum;
  gboolean hang;
  gint64 delay;
} FusefsEffect;

typedef struct {
  guint machine; /* Strike only this machine's views, or all if 0. */
  guint ops;     /* A set of FusefsOp. */
  guint skip;    /* Let this many operations pass first. */
  guint times;   /* Strike this many, or all if 0. */
  FusefsEffect effect;
} FusefsRule;

/* An operation that is about to be made. */
typedef struct {
  guint ops;   /* What it amounts to. None is the lookup of a missing name, which only a fault on
                * every operation strikes. */
  guint met;   /* What its earlier parts amounted to. Faults on those have had their turn, */
  guint after; /* as have faults up to this ID. */
} FusefsAttempt;

/* What it is made on. */
typedef struct {
  const FusefsView *view;
  const FusefsNode *node;
  const char *name;         /* A name in the node, or NULL for the node itself. */
  const FusefsNode *to_dir; /* For a rename or a link, where it goes. Else NULL. */
  const char *to_name;
} FusefsTarget;

typedef struct {
  guint fault; /* 0 if none struck, and for a dead or detached view. */
  FusefsEffect effect;
  gboolean counted; /* It strikes only so many times. */
} FusefsStrike;

/* All zero is a valid, empty set. */
typedef struct {
  GPtrArray *all;    /* By ID, less 1. */
  GHashTable *armed; /* By where they lie, a GQueue of those that can still strike. */
} FusefsFaults;

void fusefs_faults_clear(FusefsFaults *faults);

/* Arms a fault on `path` beneath `node`, and on all that is beneath that. The path may be NULL, and
 * need not exist. Returns the fault's ID; these count up from 1. */
guint fusefs_faults_arm(FusefsFaults *faults, const FusefsRule *rule, const FusefsNode *node,
                        const char *path);

/* Does nothing if the fault is not armed. */
void fusefs_faults_heal(FusefsFaults *faults, guint id);

guint64 fusefs_faults_count_strikes(const FusefsFaults *faults, guint id);

/* Counts an attempt and returns the oldest fault that strikes it. After a hang or a delay, ask
 * again with `after` set to that fault. */
FusefsStrike fusefs_faults_check(FusefsFaults *faults, const FusefsTarget *target,
                                 FusefsAttempt attempt);
