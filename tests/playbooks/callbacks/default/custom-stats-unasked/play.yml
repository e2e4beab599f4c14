- hosts: localhost
  gather_facts: false
  tasks:
    - set_stats: {data: {number: 1}}
