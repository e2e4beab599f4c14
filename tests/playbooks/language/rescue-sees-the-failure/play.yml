- hosts: all
  gather_facts: false
  tasks:
    - block:
        - block:
            - name: breaks
              command: "{{ 'false' if inventory_hostname == 'h1' else 'true' }}"
          always:
            - debug: {msg: "{{ ansible_play_hosts }}"}
      rescue:
        - debug: {msg: "{{ [ansible_failed_task.name, ansible_failed_task.action, ansible_failed_result.rc] }}"}
        - fail:
      always:
        - debug: {msg: "{{ ansible_play_hosts }}"}
    - debug: {msg: "{{ [ansible_play_hosts, ansible_play_hosts_all, ansible_play_batch] }}"}
