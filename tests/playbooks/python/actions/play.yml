- hosts: localhost
  gather_facts: false
  vars:
    note: fragile
  tasks:
    - name: An action sends files, and runs commands and modules
      deliver: {script: label.sh, dest: "{{ playbook_dir }}/parcel", copies: "2"}
      register: delivered

    - name: An action derives from a bundled one
      sign: {by: Ada, dest: "{{ playbook_dir }}/receipt"}

    - name: An action loads another
      relay: {word: hello}
      register: relayed

    - name: An action skips its task
      deliver: {script: label.sh, copies: 0}
      register: skipped

    - name: An action fails its task
      deliver: {script: label.sh, copies: -1}
      register: failed
      ignore_errors: true

    - name: An action refuses an argument
      deliver: {script: label.sh, colour: red}
      register: invalid
      ignore_errors: true

    - name: An action misses an argument
      deliver: {copies: 1}
      register: incomplete
      ignore_errors: true

    - name: Check the results
      assert:
        quiet: true
        that:
          - delivered is changed and delivered.status == 3 and delivered.is_tidy and not delivered.existed
          - lookup('file', 'parcel').splitlines() == ['fragile by post', 'fragile by post']
          - lookup('file', 'receipt') == 'signed by Ada'
          - relayed.heard == 'HELLO' and relayed.transport == 'local'
          - skipped is skipped and skipped.msg == 'nothing to deliver'
          - failed is failed and failed.msg == 'too few copies' and failed.least == 0
          - "invalid.msg == 'Invalid options for deliver: colour'"
          - "incomplete.msg == 'missing required arguments: script'"
