inspect: stat -c '%a' a; cat -A a
steps:
  - name: replaces on every line
    prepare: printf 'a=1\n[x]\nb=2\n[y]\nc=3\n' >a
    task: {replace: {path: /case/a, regexp: '^(\w)=(\d)$', replace: '\1 = \2', mode: '0600'}}
  - name: keeps between two patterns
    task: {replace: {path: /case/a, after: '\[x\]', before: '\[y\]', regexp: '\d'}}
  - name: finds no such part
    task: {replace: {path: /case/a, after: nowhere, regexp: a}}
  - name: edits a file with CRLF
    prepare: printf 'a\r\nb\r\n' >a
    task: {replace: {path: /case/a, regexp: ^a$, replace: c}}
  - name: edits a file in another encoding
    prepare: printf '\304\301\n' >a
    task: {replace: {path: /case/a, regexp: да, replace: нет, encoding: koi8-r}}
  - name: refuses a bad replacement
    task: {replace: {path: /dev/null, regexp: a, replace: '\D'}}
    fails: [msg]
  - name: refuses a directory
    task: {replace: {path: /case, regexp: a}}
    fails: [msg]
