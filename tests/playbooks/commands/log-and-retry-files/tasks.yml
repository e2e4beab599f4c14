- hosts: all
  gather_facts: false
  tasks:
    - assert: {that: inventory_hostname == 'good', quiet: true}
