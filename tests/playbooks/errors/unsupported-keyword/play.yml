- hosts: localhost
  tasks:
    - ping:
      debugger: always
