#!/bin/sh
for program in docker podman kubectl; do cp stand-in "$HOME/bin/$program"; done
export ANSIBLE_FORKS=1
ansible -i inventory -o '!broken' -m command -a 'echo through the agent'
ansible -i inventory -o '!broken' -m raw -a 'echo without it'
ansible -i inventory -o broken -m ping || echo "broken: $?"
sort -u "$HOME/noted"
