# node1 stays in its first task, and node2 goes on. With `then`, that is what node1 does there.
- hosts: all
  gather_facts: false
  strategy: free
  tasks:
    - shell: |
        echo first >>/tmp/{{ inventory_hostname }}
        [ {{ inventory_hostname }} = node2 ] || { {{ then | default('true') }}; sleep 600 & sleep 600; }
    - shell: echo second >>/tmp/{{ inventory_hostname }}
