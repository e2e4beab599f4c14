- hosts: localhost
  gather_facts: false
  tasks:
    - shell: echo $$ >started; exec sleep 600
    - file: {path: went-on, state: touch}
