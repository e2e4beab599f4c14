- hosts: localhost
  roles: [absent]
