- hosts: localhost
  gather_facts: false
  tasks:
    - name: several names from one result
      command: echo one two
      register:
        words: _task.result.stdout.split()
        code: _task.result.rc
        constant: 5
    - debug: {msg: "{{ words }} {{ code }} {{ constant }}"}
    - name: a condition reads the result without a name
      command: "false"
      failed_when: _task.result.rc != 1
      changed_when: false
    - name: over a loop
      command: echo {{ item }}
      loop: [a, b]
      register:
        letters: _task.loop_result.results | map(attribute='stdout')
    - debug: {var: letters}
    - name: a loop ends early
      debug: {msg: "{{ item }}"}
      loop: [1, 2, 3]
      loop_control: {break_when: item == 2}
