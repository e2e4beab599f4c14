- hosts: localhost
  gather_facts: false
  tasks:
    - debug:
      loop: [1, 2]
      loop_control:
        pause: "{{ 'soon' }}"
