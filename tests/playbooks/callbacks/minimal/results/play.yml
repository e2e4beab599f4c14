- hosts: localhost
  gather_facts: false
  tasks:
    - ping: {data: é}
    - debug: {msg: "two\nlines"}
    - shell: echo out; echo more; echo err >&2
    - {command: "true", changed_when: false}
    - {command: echo hunter2, no_log: true}
    - {ping: , when: false}
    - {debug: {msg: "{{ item }}"}, loop: [a, b], when: item == 'a'}
    - {lineinfile: {path: letters, line: b}, diff: true, check_mode: true}
    - meta: noop
    - fail: {msg: "no\nway"}
