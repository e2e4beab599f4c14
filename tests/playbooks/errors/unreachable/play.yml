# The tests' ssh is `false`.
- hosts: all
  gather_facts: false
  tasks:
    - ping:
