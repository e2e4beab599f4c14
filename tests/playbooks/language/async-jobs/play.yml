- hosts: localhost
  gather_facts: false
  vars:
    ansible_async_dir: "{{ playbook_dir }}/jobs"
  tasks:
    - name: polled
      command: echo done
      async: 600
      poll: 1
      register: job
    - debug: {msg: "{{ job.stdout }} {{ job is finished }} {{ job.results_file is exists }}"}
    - name: left to run
      shell: until [ -e go ]; do sleep 0.1; done; exit 3
      args: {chdir: "{{ playbook_dir }}"}
      async: 600
      poll: 0
      register: job
    - async_status: {jid: "{{ job.ansible_job_id }}"}
      register: status
    - debug: {msg: "{{ status is started }} {{ status is finished }}"}
    - file: {path: "{{ playbook_dir }}/go", state: touch}
    - command: sh -c 'until grep -q rc {{ job.results_file }}; do sleep 0.1; done'
    - async_status: {jid: "{{ job.ansible_job_id }}"}
      register: status
      ignore_errors: true
    - debug: {var: status.rc}
    - name: the second finds no job
      async_status: {jid: "{{ job.ansible_job_id }}", mode: cleanup}
      loop: [1, 2]
      ignore_errors: true
    - name: out of time
      command: sleep 600
      async: 1
      poll: 1
      ignore_errors: true
    - name: not a module
      debug:
      async: 1
      ignore_errors: true
