- hosts: all
  gather_facts: false
  tasks:
    - shell: echo started >>/tmp/steps; sleep 600
      ignore_unreachable: true
      register: cut
    - shell: echo reconnected >>/tmp/steps
    - assert: {that: cut.unreachable}
