- hosts: all
  gather_facts: false
  tasks:
    - copy: {src: large, dest: "/tmp/{{ inventory_hostname }}/file"}
