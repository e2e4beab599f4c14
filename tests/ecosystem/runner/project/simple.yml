- hosts: one, two
  gather_facts: false
  roles: [greeter]
