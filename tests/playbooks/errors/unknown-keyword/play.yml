- hosts: localhost
  tasks:
    - ping:
      regster: reply
