name: A job is not taken for the holder of a claim because it has the same name in another namespace
about: >
  Jobs and volumes are both known by namespace and ID.
links: [https://github.com/hashicorp/nomad/issues/18741]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: orders, namespace: prod}, {id: scratch, namespace: dev}]
steps:
  - run: {job: prod/db, volume: prod/orders}
  - run: {job: dev/db, volume: dev/scratch}
  - stop: dev/db
  - expect: {volume: dev/scratch, claims: []}
  - expect: {volume: prod/orders, claims: [prod/db]}
  - expect: {path: per-alloc/<prod/db>/orders/rw-file-system-single-node-writer, exists: true}
