- hosts: all
  gather_facts: false
  tasks:
    - shell: groupadd latecomers && usermod -aG latecomers deploy
      become: true
      environment: {PATH: "/usr/sbin:/usr/bin:/sbin:/bin"}
    - command: id -Gn
      register: before
    - meta: reset_connection
    - command: id -Gn
      register: after
    - assert:
        that:
          - before.stdout == 'deploy'
          - after.stdout == 'deploy latecomers'
