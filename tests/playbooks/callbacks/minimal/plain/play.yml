- hosts: localhost
  gather_facts: false
  tasks:
    - debug: {msg: ["two\nlines", "{{ 'word ' * 20 }}end"]}
