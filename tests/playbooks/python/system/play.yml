- hosts: localhost
  gather_facts: false
  tasks:
    - unittests: {folder: "{{ playbook_dir }}/work"}
      register: result
    - assert: {that: result.ran == 9, quiet: true}
