- hosts: localhost
  gather_facts: false
