- hosts: all
  gather_facts: false
  vars: {b: play}
  tasks:
    - include_vars: one.yml
    - include_vars: {file: one.yml, name: inside}
    - include_vars: {dir: vars/more}
    - include_vars: "{{ item }}"
      with_first_found: [absent.yml, one.yml]
      loop_control: {label: found}
    - include_vars: absent.yml
      ignore_errors: true
    - {include_vars: {dir: more}, ignore_errors: true}
    - debug: {msg: "{{ [a, b, c, d, inside] }}"}
