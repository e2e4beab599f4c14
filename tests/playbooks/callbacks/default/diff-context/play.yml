- hosts: localhost
  gather_facts: false
  tasks:
    - lineinfile: {path: letters, regexp: ^c, line: C}
