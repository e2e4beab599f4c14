#!/bin/sh
printf 'all: {hosts: {a: {m: {first: 1, deep: {x: 1}}}}}' >1.yml
printf 'all: {hosts: {a: {m: {second: 2, deep: {y: 2}}}}}' >2.yml
for ANSIBLE_HASH_BEHAVIOUR in replace merge; do
    export ANSIBLE_HASH_BEHAVIOUR
    ansible -i 1.yml -i 2.yml a -c local -m debug -a var=m -e '{m: {third: 3}}' -e '{m: {deep: {x: 4}}}'
done
