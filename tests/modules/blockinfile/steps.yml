inspect: stat -c '%a %U' d/a; cat -A d/a
steps:
  - name: makes a file and its directory
    task: {blockinfile: {path: /case/d/a, block: "one\ntwo", create: true, mode: '0600'}}
  - name: replaces the block
    prepare: printf 'first\nlast' >>d/a
    task: {blockinfile: {path: /case/d/a, block: "three\n", owner: daemon}}
  - name: inserts another between empty lines
    task:
      blockinfile: {path: /case/d/a, block: four, marker: '// {mark}', marker_begin: '<', marker_end: '>',
                    insertafter: ^first, prepend_newline: true, append_newline: true}
  - name: appends after a line with no ending
    task: {blockinfile: {path: /case/d/a, block: five, marker: '; {mark}', insertbefore: nowhere}}
  - name: removes a block
    task: {blockinfile: {path: /case/d/a, marker: '; {mark}', state: absent}}
  - name: removes a block that is empty
    task: {blockinfile: {path: /case/d/a, block: ''}}
  - name: edits a file with CRLF
    prepare: printf 'a\r\nb\r\n' >d/a
    task: {blockinfile: {path: /case/d/a, block: c, insertbefore: ^b}}
  - name: has one marker for both ends
    prepare: echo a >d/a
    task: {blockinfile: {path: /case/d/a, block: c, marker: '# same'}}
  - name: passes over a missing file
    task: {blockinfile: {path: /case/none, state: absent, create: true}}
  - name: refuses a missing file
    task: {blockinfile: {path: /case/none, block: a}}
    fails: [msg]
