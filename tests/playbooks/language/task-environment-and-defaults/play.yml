- hosts: all
  gather_facts: false
  environment: {A: play, B: play}
  module_defaults:
    ansible.builtin.debug: {msg: by default}
    command: {chdir: /}
  tasks:
    - block:
        - shell: echo $A $B $C
          environment: {C: "{{ 1 + 1 }}"}
          register: shown
      environment: {B: block}
    - command: pwd
      register: where
    - debug:
    - debug: {msg: "{{ omit }}"}
    - debug: {msg: "{{ [shown.stdout, where.stdout] }}"}
    - local_action: command echo {{ inventory_hostname }}
    - action: {module: debug, msg: long form}
    - debug:
      args: {msg: from args}
