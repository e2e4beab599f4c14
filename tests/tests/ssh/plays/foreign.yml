- hosts: all
  gather_facts: false
  tasks:
    - setup: {gather_subset: ["!all", "!min", platform]}
    - copy: {content: "{{ item }}", dest: "~/{{ item }}"}
      loop: [a, b]
    - debug: {msg: "{{ inventory_hostname }} is {{ ansible_facts.machine }}"}
