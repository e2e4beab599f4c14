- hosts: all
  tasks:
    - ping:
