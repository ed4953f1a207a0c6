name: A volume that was deleted at the provider can be let go
about: >
  The plugin answers NOT_FOUND to every call. The client takes that for success and goes on, so the
  claim is freed and the volume can be deregistered, but the mounts stay.
links: [https://github.com/hashicorp/nomad/issues/8285, https://github.com/huaweicloud/huaweicloud-csi-driver/issues/175]
versions: [1.3.14, 1.7.7, 1.11.3]
plugin: {strict: true}
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - lose: data
  - stop: web
  - expect: {volume: data, claims: []}
  - deregister: data
grace: 5s
known_bugs:
  - breaks: unstage-while-published
    then: [leaked-mount, retry-storm]
    symptom: The mounts of a volume that was deleted at the provider stay on its node
