- name: "play {{ key }}"
  hosts: all
  gather_facts: false
  vars: {key: a, item_a: 1}
  tasks:
    - {name: "for {{ who }}", debug: {}}
    - {name: "for {{ missing }} and {{ who }}", debug: {}}
    - {name: "each {{ item }}", debug: {}, loop: [1]}
    - debug: {var: "item_{{ key }}"}
      ignore_errors: true
    - debug: {var: missing.x}
    - debug: var=key
