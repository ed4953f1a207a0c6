name: A task that ends during a short partition lets go of its volume
about: >
  The client asks only once for its claim to be released, and the server is not woken when it hears of
  the task's end. The claim stays until claim GC, up to five minutes later. No upstream report was
  found; the review of the linked change leaves the retry to GC on purpose.
links: [https://github.com/hashicorp/nomad/pull/8580]
tags: [explored]
versions: [1.11.3]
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
