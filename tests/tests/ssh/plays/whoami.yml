- hosts: all
  gather_facts: false
  tasks:
    - command: id -un
      register: name
    - debug: {msg: "I am {{ name.stdout }}"}
