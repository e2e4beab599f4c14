- hosts: all
  gather_facts: false
  tasks:
    - add_host: {name: two, groups: late, colour: red}
    - group_by: {key: early}
    - meta: refresh_inventory
    - debug: {msg: "{{ groups.late }} {{ groups.early }} {{ hostvars.two.colour }}"}
