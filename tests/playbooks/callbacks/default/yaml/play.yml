- hosts: localhost
  gather_facts: false
  tasks:
    - debug:
        msg: {lines: "one\t1 \ntwo", long: "{{ 'word ' * 14 }}a b c d e f g h i j", list: [1, "yes"]}
    - set_fact: {fact: é}
