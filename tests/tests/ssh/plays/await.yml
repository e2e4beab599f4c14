- hosts: all
  gather_facts: false
  tasks:
    - wait_for_connection: {timeout: "{{ patience }}"}
    - ping:
