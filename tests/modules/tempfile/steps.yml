inspect: stat -c '%n %F %a' /case/temporary/*
mask: ['(?<=made-)[a-z0-9_]{8}']
steps:
  - name: makes a file
    prepare: mkdir /case/temporary
    task: {tempfile: {path: /case/temporary, prefix: made-, suffix: .txt}}
  - name: refuses a prefix that is a path
    task: {tempfile: {path: /case/temporary, prefix: ../made-}}
    fails: [msg]
  - name: makes a directory where TMPDIR says
    prepare: rm /case/temporary/*
    task: {tempfile: {state: directory, prefix: made-}, environment: {TMPDIR: /case/temporary}}
    ignore: [size]
  - name: refuses a suffix that is a path
    task: {tempfile: {suffix: a/b}}
    fails: [msg]
