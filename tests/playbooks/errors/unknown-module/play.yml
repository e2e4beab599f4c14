- hosts: localhost
  tasks:
    - name: a misspelt module
      lineinfle: {path: /etc/motd, line: hello}
