# A fixture: one running job holds the volumes "one" and "two".
nodes:
  n1:
    attached: [one, two]
    mounts:
      staging/default/one/rw-file-system-single-node-writer: one
      staging/default/two/ro-file-system-single-node-writer: two
      per-alloc/<a>/one/rw-file-system-single-node-writer: one
      per-alloc/<a>/two/ro-file-system-single-node-writer: two
volumes:
  one: {claims: [{job: a, alloc: running}]}
  two: {claims: [{job: a, alloc: running, mode: read}]}
