- debug: {msg: "{{ [role_name, level, kind, item | default('-')] }}"}
  changed_when: true
  notify: tool changed
- include_tasks: inner/steps.yml
