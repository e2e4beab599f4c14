# Over a connection, a loop's items are sent together. Each loop must still end as it does in Ansible.
- hosts: all
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}", state: directory}

    - name: Items run in order, and a failed or skipped one doesn't stop the rest
      shell: sleep 0.0{{ 9 - item }}; echo {{ item }} >>{{ out }}/order; [ {{ item }} != 3 ]
      loop: [1, 2, 3, 4, 5, 6]
      when: item != 5
      register: ran
      changed_when: ran.rc == 0 and item != 2
      ignore_errors: true
      no_log: true
    - debug: {msg: "{{ lookup('file', out ~ '/order').split() }} {{ ran.results | map(attribute='changed') }}"}

    - name: An item sees the result before it, even through another variable
      command: echo {{ before }}{{ item }}
      loop: [a, b, c, d]
      register: said
      vars: {before: "{{ said.stdout | default('') }}"}
    - debug: {msg: "{{ said.results | map(attribute='stdout') }}"}

    - name: Only a later item's condition reads it
      command: echo {{ item }}
      loop: [1, 2, 3, 4, 5]
      register: late
      when: item < 4 or late.stdout | default('') == '3'
    - debug: {msg: "{{ late.results | map(attribute='stdout', default='-') }}"}

    - name: A lookup sees what the item before has written
      shell: echo "{{ lookup('file', out ~ '/looked', errors='ignore') or '' }}{{ item }}" >{{ out }}/looked
      loop: [x, y, z]
    - debug: {msg: "{{ lookup('file', out ~ '/looked') }}"}

    - name: So does a test of a path
      file: {path: "{{ out }}/once", state: touch}
      when: (out | expanduser ~ '/once') is not exists
      loop: [1, 2, 3]

    - name: So does the source of a copy, whether or not it was there before
      copy: {content: old, dest: "{{ out }}/2"}
    - copy: {src: "{{ out }}/{{ item[0] }}", dest: "{{ out }}/{{ item[1] }}"}
      loop: [[looked, 1], [1, 2], [2, 3]]
    - debug: {msg: "{{ lookup('file', out ~ '/3') }}"}

    - name: So does a template
      copy: {content: start, dest: "{{ out }}/link0"}
    - template: {src: chain.j2, dest: "{{ out }}/link{{ item }}"}
      loop: [1, 2, 3]
    - debug: {msg: "{{ lookup('file', out ~ '/link3') }}"}

    - name: The last of many writes to one file stands
      template: {src: name.j2, dest: "{{ out }}/last"}
      loop: "{{ range(40) | list }}"
      no_log: true
    - debug: {msg: "{{ lookup('file', out ~ '/last') }}"}

    - name: An item sees the facts that the one before has given
      getent: {database: passwd, key: root}
      loop: [1, 2, 3]
      when: getent_passwd is not defined or item == 3

    - name: The clock is read in each item's turn
      shell: sleep 0.2; echo {{ now().timestamp() }} $(date +%s.%N)
      loop: [1, 2]
      register: times
    - assert: {that: "times.results[1].stdout.split()[0] | float > times.results[0].stdout.split()[1] | float"}
