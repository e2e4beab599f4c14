- hosts: all
  gather_facts: false
  tasks:
    - {name: first, debug: {}}
    - block:
        - {name: second, debug: {}}
    - {name: third, debug: {}}
