- hosts: all
  gather_facts: false
  vars: {a: play}
  tasks:
    - debug: {msg: "{{ [a, b, c, ansible_limit, ansible_play_hosts, groups.all, ansible_skip_tags] }}"}
    - {fail: {}, tags: slow}
