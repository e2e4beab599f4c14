# No host gets through until all of them are there.
- hosts: all
  gather_facts: false
  tasks:
    - shell: |
        mkdir -p /tmp/here && echo once >>/tmp/here/{{ inventory_hostname }}
        [ $(ls /tmp/here | wc -l) -lt {{ count }} ] || touch /tmp/go
        until [ -e /tmp/go ]; do sleep 2; done
