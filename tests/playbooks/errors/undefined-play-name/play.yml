- name: "Deploy {{ release }}"
  hosts: localhost
