- hosts: localhost
  gather_facts: false
  tasks:
    - name: a line comment doesn't end a block comment
      assert: {that: "lookup('template', 'comment.j2') | trim == 'kept'", quiet: true}
    - name: a period that overflows is an error
      debug: {msg: "{{ (('2020-01-02' | to_datetime('%Y-%m-%d')) - ('2020-01-01' | to_datetime('%Y-%m-%d'))) * 10 ** 35 }}"}
      ignore_errors: true
    - name: a script that can't start is not left behind
      script: hello.sh
      environment: {A: "{{ missing }}"}
      ignore_errors: true
    - find: {paths: "~", patterns: hello.sh, recurse: true, hidden: true}
      register: copies
    - assert: {that: copies.matched == 1, quiet: true}
