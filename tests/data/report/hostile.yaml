# A failing run whose text has meaning in a terminal, HTML, XML, TAP, YAML and a GitHub job's log.
# The control characters are in `data`, since the loader refuses them elsewhere.
name: "</script><img src=x onerror=document.title='owned'> & \"'\\ # TODO ]]> %0A,:: 数据"
about: "<b>bold</b>\n::error::injected\nnot ok 9\n##[error]injected"
links: ["javascript:document.title='owned'"]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - write: {job: a, file: note, data: "<i>\e[31m\u202e\uffff\x1f\x9b\r\n::error::injected\nok 2\n"}
  - fail: {call: NodeUnstageVolume, message: "<u> ::error::injected ##[error]injected"}
  - expect: {job: a, file: note, data: "\nBail out!\n  ...\n</failure>\x01##[error]injected"}
  - stop: {job: a}
