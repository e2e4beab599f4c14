- hosts: localhost
  tasks:
    - ping:
      async: 5
