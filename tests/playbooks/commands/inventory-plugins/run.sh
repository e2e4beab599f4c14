#!/bin/sh
ansible-inventory -i hosts.toml -i constructed.yml --graph
ansible-inventory -i hosts.toml -i constructed.yml --host w1
ansible-inventory -i generator.yml --graph --vars --export -e site=x
sed 's/^plugin/strict: true\nplugin/' constructed.yml >strict.yml
ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED=1 ansible-inventory -i hosts.toml -i strict.yml --graph || echo "strict: $?"
