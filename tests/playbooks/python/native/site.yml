- hosts: localhost
  gather_facts: false
  ignore_errors: true
  vars: {ansible_python_interpreter: /usr/bin/python3}
  tasks:
    - words: {text: "it's $(id)"}
    - wants: {list: [1, 2]}
    - silent:
    - extension: {token: open-sesame}
    - pure:
