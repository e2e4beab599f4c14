- hosts: localhost
  gather_facts: false
  tasks:
    - debug: {msg: "{{ query('template', 'comments.j2', 'windows.j2', lstrip_blocks=true) }}"}
