- name: start
  ping:
- ping:
