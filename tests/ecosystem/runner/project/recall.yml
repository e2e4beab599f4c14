- hosts: one
  gather_facts: false
  tasks:
    - assert: {that: kept == 'one'}
