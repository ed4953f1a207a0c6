# Each document has one mistake, which both the loader and the schema must refuse.
name: no steps
---
steps:
---
{steps: [], step: []}
---
{steps: [], format: 2}
---
{steps: [], system: openstack}
---
{steps: [], versions: [latest]}
---
{steps: [], versions: []}
---
{steps: [], requires: newer than 1.8}
---
{steps: [], switches: {ns_stageing: true}}
---
{steps: [], switches: {ns_staging: maybe}}
---
{steps: [], system: swarm, switches: {ns_staging: true}}
---
{steps: [], nodes: []}
---
{steps: [], nodes: [a/b]}
---
{steps: [], nodes: [{version: 1.7.7}]}
---
{steps: [], plugin: {stage: 3}}
---
{steps: [], plugin: [stage]}
---
{steps: [], volumes: [{id: ..}]}
---
{steps: [], volumes: [{namespace: prod}]}
---
{steps: [], volumes: [{id: a, capacity: big}]}
---
{steps: [], volumes: [{id: a, access_modes: [writer]}]}
---
{steps: [], volumes: [{id: a, scope: multi}]}
---
{steps: [], volumes: [{id: a, files: {../x: y}}]}
---
{steps: [], volumes: [{id: a, context: {k: [v]}}]}
---
{steps: [], system: mesos, volumes: [{id: a, disk: raw}]}
---
{steps: [], fixture: /etc/fixture.yaml}
---
{steps: [], fixture: notes.txt}
---
{steps: [], allow: [wrong-volumes]}
---
{steps: [], known_bugs: [{versions: "<1.8.0"}]}
---
{steps: [], known_bugs: [{breaks: wrong-volume, step: -1}]}
---
{steps: [], grace: 70}
---
steps: [jump]
---
steps: [stop]
---
steps: [{gc: , failover: }]
---
steps: [{gc: {force: true}}]
---
steps: [{wait: soon}]
---
steps: [{parallel: []}]
---
{system: swarm, steps: [gc]}
---
{volumes: [a], steps: [{run: {volume: a}}]}
---
{volumes: [a], steps: [{run: {job: j, volume: a, count: 1001}}]}
---
{volumes: [a], steps: [{run: {job: j, volume: a, count: -1}}]}
---
{system: swarm, volumes: [a], steps: [{run: {job: j, volume: a, access_mode: single-node-writer}}]}
---
{volumes: [a], steps: [{expand: {volume: a}}]}
---
{volumes: [a], steps: [{expand: a}]}
---
{volumes: [a], steps: [{break: {volume: a, errno: EWRONG}}]}
---
steps: [{fail: {call: NodeStage}}]
---
steps: [{fail: {call: Probe, times: 0}}]
---
steps: [{fail: {call: Probe, code: BROKEN}}]
---
steps: [{restart: {until: down}}]
---
steps: [{unmount: {path: /mnt}}]
---
steps: [{expect: {}}]
---
steps: [{expect: {call: Probe, mounts: {}}}]
---
steps: [{expect: {metric: unheard_of}}]
---
steps: [{expect: {order: [{volume: a}]}}]
