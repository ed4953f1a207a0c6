name: A volume that was deleted at the provider can be let go
about: >
  The plugin answers NOT_FOUND to every call. The client takes that for success and goes on, so the
  claim is freed and the volume can be deregistered, but the mounts stay.
links: [https://github.com/hashicorp/nomad/issues/8285, https://github.com/huaweicloud/huaweicloud-csi-driver/issues/175]
versions: [1.3.14, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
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
  # What other bugs do to it on older releases:
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 3,
     then: [],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
