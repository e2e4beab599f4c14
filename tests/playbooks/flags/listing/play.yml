- name: site
  hosts: all
  tags: site
  tasks:
    - {name: first, ping: {}, tags: [a, b]}
    - block:
        - debug:
      tags: c
    - {name: hidden, ping: {}, tags: never}
