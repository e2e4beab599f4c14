steps:
  - name: skips if there are none
    task: {service_facts: {}}
  - name: lists init scripts
    prepare: |
      printf '#!/bin/sh\necho running\n' >/etc/init.d/up
      printf '#!/bin/sh\nexit 3\n' >/etc/init.d/down
      chmod +x /etc/init.d/*
    task: {service_facts: {}}
  - name: lists units too
    prepare: mkdir -p /run/systemd/system
    task: {service_facts: {}}
