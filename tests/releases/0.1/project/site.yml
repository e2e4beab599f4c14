- hosts: one
  gather_facts: false
  roles: [motd]
  tasks:
    - kept: {path: "{{ playbook_dir }}/note", content: hello}
