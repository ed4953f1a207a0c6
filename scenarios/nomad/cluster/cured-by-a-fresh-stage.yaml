name: A fresh stage cures a filesystem that went read-only, and a restart in place does not
about: >
  A task that restarts keeps its mounts. Only the last user to leave has the volume unstaged.
links: [https://github.com/ydb-platform/nbs/issues/2936]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [data]
steps:
  - run: {job: old, volume: data, restarts: 1}
  - break: {volume: data, errno: EROFS, ops: [write], until: unstaged}
  - crash: old
  - expect: {job: old@1, state: running}
  - write: {job: old, file: f, errno: EROFS}
  - stop: old
  - run: {job: new, volume: data}
  - write: {job: new, file: f, data: x}
