- hosts: localhost
  gather_facts: false
  debugger: on_failed
  tasks:
    - name: greet
      debug: {msg: "hello {{ who }}"}
    - name: give up
      fail: {msg: for good}
