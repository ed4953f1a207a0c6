name: Deregister the ID that you no longer need, instead of deleting it
about: Deregistering makes no CSI call, so the storage stays for the other ID.
links: [https://github.com/hashicorp/nomad/issues/13266]
tags: [workaround]
versions: [1.11.3]
volumes:
  - {id: data, external_id: disk-1}
  - {id: alias, external_id: disk-1}
steps:
  - deregister: {volume: alias}
  - expect: {volume: data, exists: true}
