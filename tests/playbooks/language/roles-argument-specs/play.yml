- hosts: localhost
  gather_facts: false
  roles:
    - {role: server, number: "80"}
  tasks:
    - include_tasks: attempt.yml
      loop:
        - {number: eighty, scheme: http, owner: {name: a}}
        - {number: 80, scheme: gopher, owner: {name: a}}
        - {number: 80, scheme: http, owner: {}}
        - {number: 80, scheme: https, owner: {name: a}}
    - name: unchecked
      include_role: {name: server, rolespec_validate: false}
      vars: {number: eighty}
