# The environment beats ansible.cfg.
- hosts: web
  gather_facts: false
  tasks:
    - assert:
        that: ansible_delegated_vars['127.0.0.21'].badge == 'by-address'
      delegate_to: 127.0.0.21
