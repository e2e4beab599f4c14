- hosts: all
  gather_facts: false
  become: true
  tasks:
    - {command: id -Gn, become_user: guest}
    - user: {name: guest, groups: careful}
    - {command: id -Gn, become_user: guest, register: now}
    - user: {name: guest, state: absent}
    - debug: {msg: "was in {{ now.stdout }}"}
