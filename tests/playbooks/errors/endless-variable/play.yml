- hosts: localhost
  gather_facts: false
  vars: {a: "{{ b }}", b: "x{{ a }}"}
  tasks:
    - debug: {msg: "{{ a }}"}
