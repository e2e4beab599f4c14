- hosts: all
  gather_facts: false
  become: true
  tasks:
    - shell: until [ -e /tmp/go ]; do sleep 0.1; done; id -un >/tmp/ran
      async: 600
      poll: 0
