steps:
  - name: answers
    task: {ping: {data: hello}}
  - name: crashes when asked to
    task: {ping: {data: crash}}
    fails: [msg]
