name: A volume whose mount has gone stale is torn down, and staged afresh
about: >
  The file server has lost the export, so the mount gives ESTALE until it is unmounted.
links:
  - https://github.com/kubernetes-csi/csi-driver-smb/issues/419
  - https://github.com/IBM/ibm-spectrum-scale-csi/issues/823
system: kubernetes
grace: 15s
volumes: [data]
steps:
  - run: {job: old, volume: data}
  - break: {volume: data, errno: ESTALE, until: unstaged}
  - stop: old
  - run: {job: new, volume: data}
  - expect: {job: new, sees: data, within: 1m}
