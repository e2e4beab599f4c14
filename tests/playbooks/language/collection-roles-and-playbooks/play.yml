- hosts: localhost
  gather_facts: false
  roles: [acme.web.site]
- import_playbook: acme.web.deploy
- hosts: localhost
  gather_facts: false
  collections: [acme.web]
  roles: [base]
  module_defaults:
    group/acme.web.all: {msg: from the group}
  tasks:
    - name: a member of the group
      debug:
