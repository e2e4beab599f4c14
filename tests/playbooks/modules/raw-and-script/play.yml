- hosts: localhost
  gather_facts: false
  tasks:
    - raw: echo out; echo err >&2; exit 3
      register: raw
      ignore_errors: true
    - debug: {msg: "{{ raw.rc }} {{ raw.stdout_lines }} {{ raw.stderr_lines }} {{ raw.changed }}"}
    - script: greet.sh 'a b'
      args: {chdir: /}
      environment: {GREETING: "it's me"}
      register: script
    - debug: {var: script.stdout_lines}
    - name: the script's own code
      script: greet.sh x 7
      register: script
      ignore_errors: true
    - debug: {var: script.rc}
    - name: creates
      script: greet.sh creates=/
    - name: removes
      script: greet.sh removes=/no/such/file
    - name: check mode
      script: greet.sh
      check_mode: true
    - name: missing
      script: absent.sh
      ignore_errors: true
