inspect: stat -c '%a %U' a; cat -A a
ignore: [ansible_parsed]
steps:
  - name: joins the target's files
    task: {assemble: {src: /case/files/parts, dest: /case/a, mode: '0600'}}
  - name: picks some, with a delimiter
    task: {assemble: {src: /case/files/parts, dest: /case/a, regexp: '\.conf$', delimiter: '#\t\x41', validate: test -s %s}}
  - name: joins the project's files
    task: {assemble: {src: parts, dest: /case/a, remote_src: false, ignore_hidden: true, owner: daemon}}
    ignore: [src, after_header]
  - name: keeps the file if validation fails
    task: {assemble: {src: /case/files/parts, dest: /case/a, validate: 'false %s'}}
    fails: [msg]
  - name: refuses a malformed validation
    task: {assemble: {src: /case/files/parts, dest: /case/a, validate: "echo '%s"}}
    fails: [msg]
  - name: refuses a missing directory
    task: {assemble: {src: /case/none, dest: /case/a}}
    fails: [msg]
