- hosts: all
  strategy: mitogen_linear
  roles: [web, missing]
  tasks:
    - win_ping:
    - cpoy: {src: a, dest: b}
    - copy: {src: a, dest: b, mdoe: "0644"}
    - import_tasks: "{{ lookup('pipe', 'touch ran') }}"
    - include_tasks: "{{ chosen }}"
    - action: "{{ manager }} name=a"
    - debug: {msg: "{{ a | }}"}
    - snake:
      when: a is version('1') and names | map('no_such') | list
    - program:
      become_method: pbrun
      with_dict: {}
