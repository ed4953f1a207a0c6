nodes:
  n1:
    dirs: [staging/old/]
    files: {staging/old/note: text}
    mounts: {per-alloc/<old>/data: data}
    binds: {per-alloc/gone/data: staging/old}
    attached: [data]
  n2: {drained: true, plugin_healthy: false}
volumes:
  data:
    access_mode: single-node-writer
    claims:
      - {job: old, node: n1}
      - job: reader
        node: n2
        mode: read
        access_mode: multi-node-reader-only
        state: node-detached
        alloc: running
