- hosts: localhost
  tasks:
    - import_tasks: again.yml
