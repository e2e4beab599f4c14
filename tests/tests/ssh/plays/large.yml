- hosts: all
  gather_facts: false
  tasks:
    - copy: {src: large, dest: /tmp/large, mode: "0600"}
    - fetch: {src: /tmp/large, dest: "{{ playbook_dir }}/returned", flat: true}
    - name: Find the peak memory of the login's agent and root's, in kilobytes
      shell: grep -ls '^Name:.agent-' /proc/[0-9]*/status | xargs grep -h VmHWM | tr -dc '0-9\n'
      register: peaks
    - assert:
        that:
          - peaks.stdout_lines | length == 2
          - peaks.stdout_lines | map('int') | max < 50000
