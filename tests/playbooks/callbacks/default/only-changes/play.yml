- hosts: localhost
  gather_facts: false
  tasks:
    - {name: Fine, ping: }
    - {name: Skipped, ping: , when: false}
    - {name: Included, include_tasks: more.yml}
