- hosts: localhost
  gather_facts: false
  tasks:
    - file: {path: x, sate: absent}
