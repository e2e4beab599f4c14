- hosts: localhost
  gather_facts: false
  tasks:
    - {name: Change, ping: , changed_when: true, notify: Tell}
    - meta: flush_handlers
  handlers:
    - {name: Tell, ping: }
