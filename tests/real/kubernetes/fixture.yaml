nodes:
  n1:
    dirs: [plugins/left-over]
