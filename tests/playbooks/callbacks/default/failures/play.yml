- hosts: localhost
  gather_facts: false
  tasks:
    - {name: Fine, ping: }
    - {name: Ignored, fail: {msg: first}, ignore_errors: true}
    - {name: Fatal, fail: {msg: second}}
