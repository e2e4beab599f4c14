- hosts: localhost
  gather_facts: false
  tasks:
    - {name: Checked, ping: }
    - {name: For real, ping: , check_mode: false}
