steps:
  - name: reads any bytes
    prepare: printf 'a\377\0' >binary; echo é >text
    task: {slurp: {src: /case/binary}}
  - name: reads text
    task: {slurp: {path: /case/text, armor: false}}
  - name: refuses a missing file
    task: {slurp: {src: /case/none}}
    fails: [msg]
  - name: refuses a directory
    task: {slurp: {src: /case}}
    fails: [msg]
  - name: refuses a path below a file
    task: {slurp: {src: /case/text/a}}
    fails: []
