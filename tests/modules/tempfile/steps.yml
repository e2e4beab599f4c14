inspect: stat -c '%n %F %a' /case/temporary/*
mask: ['(?<=made-)[a-z0-9_]{8}']
steps:
  - name: makes a file
    prepare: mkdir /case/temporary
    task: {tempfile: {path: /case/temporary, prefix: made-, suffix: .txt}}
  - name: refuses a prefix that is a path
    task: {tempfile: {path: /case/temporary, prefix: ../made-}}
    fails: [msg]
