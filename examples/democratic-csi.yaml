# democratic-csi's local-hostpath driver. Put a checkout beside this file, run `npm ci` in it, and:
#   stagesim run --driver democratic-csi.yaml
command:
  - node
  - --expose-gc
  - ${HERE}/democratic-csi/bin/democratic-csi
  - --driver-config-file=${FILES}/config.yaml
  - --csi-version=1.9.0
  - --csi-name=org.democratic-csi.local-hostpath
  - --server-socket=${SOCKET}
env:
  CSI_NODE_ID: ${NODE}
show: [democratic-csi]
files:
  config.yaml: |
    driver: local-hostpath
    local-hostpath:
      shareBasePath: ${STATE}
      controllerBasePath: ${STATE}
      dirPermissionsMode: "0777"
      dirPermissionsUser: 0
      dirPermissionsGroup: 0
