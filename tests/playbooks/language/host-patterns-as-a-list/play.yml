- hosts: ["a:&b", "h3*"]
  gather_facts: false
  tasks:
    - debug: {msg: "{{ ansible_play_hosts }}"}
- hosts: [b, a]
  order: reverse_inventory
  gather_facts: false
  tasks:
    - debug: {msg: "{{ [ansible_play_hosts, inventory_hostname_short, group_names, inventory_file | basename] }}"}
- hosts: nobody
  tasks:
    - fail:
