#!/bin/sh
ansible-inventory -i inventory.yml --list
ansible-inventory -i inventory.yml --list --export --yaml --limit 'w1,e1'
ansible-inventory -i inventory.yml --graph
ansible-inventory -i inventory.yml --graph --vars --export db
ansible-inventory -i inventory.yml --host w2 -e extra=1
ansible-inventory -i inventory.yml --host 'w*' || echo "two hosts: $?"
ansible-inventory -i inventory.yml || echo "no action: $?"
