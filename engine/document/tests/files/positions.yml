- name: one
  command: "echo {{ x }}"
  é: [a, !unsafe "{{ b }}", 2024-02-29]
