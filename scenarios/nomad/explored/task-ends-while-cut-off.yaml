name: A task that ends during a short partition lets go of its volume
about: >
  The client asks only once for its claim to be released, and the server is not woken when it hears of
  the task's end. The claim stays until claim GC, up to five minutes later. No upstream report was
  found; the review of the linked change leaves the retry to GC on purpose.
links: [https://github.com/hashicorp/nomad/pull/8580]
tags: [explored]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [data]
grace: 20s
steps:
  - run: {job: db, volume: data}
  - partition: {until: cut}
  - crash: db
  - heal
known_bugs:
  - breaks: stuck-claim
    step: 5
    then: [leaked-attachment]
    symptom: A task that ends during a short partition keeps its claim until claim GC
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 5,
     then: [],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
