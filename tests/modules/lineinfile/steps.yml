inspect: stat -c '%a %U' a; cat -A a
steps:
  - name: makes a file
    task: {lineinfile: {path: /case/a, line: Port 22, create: true, mode: '0600'}}
  - name: replaces the last match
    prepare: printf '#Port 1\nPort 2\n[main]\nx = 1\n[other]\nlast' >a
    task: {lineinfile: {path: /case/a, regexp: '^#?Port', line: Port 22, owner: daemon}}
  - name: replaces the first match
    task: {lineinfile: {path: /case/a, search_string: Port, line: Port 21, firstmatch: true}}
  - name: inserts after a line
    task: {lineinfile: {path: /case/a, regexp: ^y, line: y = 2, insertafter: '^\[main'}}
  - name: inserts before the first match
    task: {lineinfile: {path: /case/a, line: '# sections', insertbefore: '^\[', firstmatch: true}}
  - name: appends after a line with no ending
    task: {lineinfile: {path: /case/a, line: 12, insertbefore: nowhere}}
  - name: fills in groups
    task: {lineinfile: {path: /case/a, regexp: '^(?P<key>x) = (\d)$', line: '\g<key> = \2\2', backrefs: true}}
  - name: removes lines
    task: {lineinfile: {path: /case/a, regexp: '^(Port|.* = )', state: absent}}
  - name: edits a file with CRLF
    prepare: printf 'a=1\r\nb=2\r\n' >a
    task: {lineinfile: {path: /case/a, regexp: '^a=\d$', line: a=3}}
  - name: edits a file in EBCDIC
    prepare: printf '\201\045' >a
    task: {lineinfile: {path: /case/a, line: 'Ä[ß]', encoding: cp273}}
  - name: warns of an empty pattern
    prepare: echo a >a
    task: {lineinfile: {path: /case/a, regexp: '', line: b}}
    show: '[result.changed, result.warnings]'
  - name: edits through a link
    prepare: ln -s a link
    task: {lineinfile: {path: /case/link, line: c}}
  - name: passes over a missing file
    task: {lineinfile: {path: /case/none, line: a, state: absent}}
  - name: keeps the file if validation fails
    task: {lineinfile: {path: /case/a, line: d, validate: 'false %s'}}
    fails: [msg]
  - name: refuses a missing file
    task: {lineinfile: {path: /case/none, line: a}}
    fails: [msg]
