#!/bin/sh
printf '[defaults]\nforks = 7\nroles_path = a:b\npipelining = yes\nfroks = 1\n' >ansible.cfg
ANSIBLE_GATHERING=smart ansible-config dump --only-changed -t base
ansible-config view
ansible-config validate || echo "a stray key: $?"
ANSIBLE_FORK=1 ansible-config validate -f env || echo "a stray variable: $?"
ansible-config init >defaults.cfg && ansible-config validate -c defaults.cfg
ansible-config list -f json | grep -c '"name": "ANSIBLE_FORKS"'
ansible-playbook --version | head -n 2
