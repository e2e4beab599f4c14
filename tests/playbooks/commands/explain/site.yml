- hosts: web
  vars: {port: "{{ 8000 + 80 }}"}
  roles:
    - {role: app, port: 9000}
  tasks:
    - set_fact: {port: 1}
    - include_vars: more.yml
- hosts: localhost
