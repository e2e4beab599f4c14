- hosts: localhost
  tasks:
    - ping:
      loop: [1, 2]
      loop_control:
        parallel: 2
        break_when: item == 1
