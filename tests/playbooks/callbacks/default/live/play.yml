- hosts: localhost
  gather_facts: false
  tasks:
    - name: The banner comes first, and nothing commands the terminal
      shell: printf 'one\n\n\033[2Jtwo\rthree\r\nlast'
    - name: Hidden
      command: echo hunter2
      no_log: true
