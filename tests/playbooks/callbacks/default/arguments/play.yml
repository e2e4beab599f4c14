- hosts: localhost
  gather_facts: false
  tasks:
    - name: Templates stay as they are
      debug: {msg: "{{ 1 + 1 }}", verbosity: 0}
      changed_when: true
      notify: Tell
    - command: echo free form
    - name: Hidden
      debug: {msg: hunter2}
      no_log: true
  handlers:
    - name: Tell
      set_fact: {list: [1, a]}
