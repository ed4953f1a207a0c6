# csi-driver-host-path. Build ./cmd/hostpathplugin, put it beside this file, and run:
#   stagesim run --driver host-path.yaml
command:
  - ./hostpathplugin
  - --endpoint=unix://${SOCKET}
  - --nodeid=${NODE}
  - --statedir=${STATE}
  - --enable-attach
