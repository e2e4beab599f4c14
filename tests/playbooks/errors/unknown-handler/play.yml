- hosts: localhost
  gather_facts: false
  tasks:
    - debug:
      changed_when: true
      notify: restart ngnix
  handlers:
    - {name: restart nginx, debug: {}}
