- hosts: localhost
  gather_facts: false
  tasks:
    - debug: {msg: "{{ 'a' | acme.tools.old }}"}
