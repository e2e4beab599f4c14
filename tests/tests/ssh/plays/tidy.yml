- hosts: all
  gather_facts: false
  tasks:
    - shell: rm -r ~/.cache
    - copy: {content: still works, dest: ~/note, mode: "0644"}
    - stat: {path: ~/note}
    - lineinfile: {path: ~/note, line: still works}
    - command: cat note
      register: note
    - assert: {that: note.stdout == 'still works'}
