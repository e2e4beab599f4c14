driver:
  name: default
  options:
    managed: false
    ansible_connection_options: {ansible_connection: local}
platforms:
  - name: instance
provisioner:
  name: ansible
  inventory:
    group_vars:
      all: {motd_path: "${MOLECULE_PROJECT_DIRECTORY}/motd"}
verifier:
  name: ansible
