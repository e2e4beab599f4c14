- hosts: all
  gather_facts: false
  tasks:
    - include_role: {name: tool}
      vars: {level: given}
      loop: "{{ ['a', inventory_hostname] }}"
    - debug: {msg: "{{ kind | default('private') }}"}
    - include_role: {name: tool, public: true, tasks_from: inner/beside, apply: {when: inventory_hostname == 'h1'}}
    - debug: {msg: "{{ [kind, ansible_role_names] }}"}
