- hosts: localhost
  gather_facts: false
  vars:
    whole: "{{ playbook_dir }}/whole"
  tasks:
    - find: "{{ {'paths': playbook_dir ~ '/parts'} | combine(item) }}"
      loop:
        - {}
        - {recurse: true, patterns: "*.conf"}
        - {hidden: true, excludes: "1*"}
        - {recurse: true, contains: "t[a-z]+ ="}
        - {file_type: directory}
        - {recurse: true, size: 10}
        - {use_regex: true, patterns: "[0-9]+-s"}
        - {age: 10000w}
      loop_control: {label: each}
      register: found
    - debug: {msg: "{{ item.files | map(attribute='path') | map('basename') | sort }}"}
      loop: "{{ found.results }}"
      loop_control: {label: each}
    - name: twice
      assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ whole }}", delimiter: "#", ignore_hidden: true}
      loop: [1, 2]
    - name: twice
      replace: {path: "{{ whole }}", regexp: '^(\w+) = (\d)$', replace: '\2: \1', after: "#"}
      loop: [1, 2]
    - debug: {msg: "{{ lookup('file', whole) }}"}
    - name: a missing file
      replace: {path: "{{ whole }}.no", regexp: a}
      ignore_errors: true
    - tempfile: {path: "{{ playbook_dir }}", prefix: a., suffix: .b, state: "{{ item }}"}
      loop: [file, directory]
      register: made
    - debug: {msg: "{{ item.mode }} {{ item.state }} {{ item.path is search('/a[.].+[.]b$') }}"}
      loop: "{{ made.results }}"
      loop_control: {label: each}
