action_groups:
  talking: [ansible.builtin.debug]
  all:
    - metadata: {extend_group: talking}
