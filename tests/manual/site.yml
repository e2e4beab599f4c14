- hosts: web
  vars: {http_port: "{{ 8000 + 80 }}"}
  gather_facts: false
  tasks:
    - copy: {src: motd, dest: "{{ playbook_dir }}/greeting", mode: "0644"}
