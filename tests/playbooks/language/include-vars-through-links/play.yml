- hosts: localhost
  gather_facts: false
  vars_files: [listed.yml]
  tasks:
    - file: {src: "{{ playbook_dir }}/kept", dest: "{{ playbook_dir }}/vars/top/link", state: link}
    - include_vars: {dir: vars/top}
    - debug: {msg: "{{ colour }} {{ size }} {{ first }} {{ second }}"}
