- hosts: localhost
  tasks:
    - name: a template without quotes
      debug:
        msg: {{ greeting }} there
