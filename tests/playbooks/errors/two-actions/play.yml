- hosts: localhost
  tasks:
    - ping:
      command: id
