- hosts: all
  gather_facts: false
  tasks:
    - raw: id -un
      register: raw
    - script: whoami.sh 'a b'
      register: script
    - debug: {msg: "raw as {{ raw.stdout_lines | last }}, {{ script.stdout_lines | last }}"}
