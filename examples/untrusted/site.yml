- name: Let a stranger's module read a file
  hosts: localhost
  gather_facts: false
  tasks:
    - probe:
        read: /etc/passwd
