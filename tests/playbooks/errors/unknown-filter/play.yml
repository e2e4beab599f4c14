- hosts: localhost
  gather_facts: false
  tasks:
    - debug: {msg: "{{ 1 | to_jsno }}"}
