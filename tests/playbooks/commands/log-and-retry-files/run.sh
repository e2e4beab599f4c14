#!/bin/sh
export ANSIBLE_RETRY_FILES_ENABLED=true ANSIBLE_FORKS=1
ANSIBLE_LOG_PATH=log ansible-playbook -i good,bad tasks.yml | grep 'to retry'
cat tasks.retry
ansible-playbook -i good,bad tasks.yml --limit @tasks.retry --list-hosts
grep -c '^[0-9-]* [0-9:,]* p=[0-9]* u=.* n=ansible .*| ok: \[good\]' log
