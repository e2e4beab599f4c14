#!/bin/sh
# Nothing of a vault's text is quoted, and one bad file changes none.
echo pw >pw && printf '\357\273\277pw\r\n' >marked
printf 'a: 1\nhunter2: [\n' | ansible-vault encrypt --vault-id pw --output broken.yml
ansible localhost -m ping --vault-id pw -e @broken.yml || echo "broken: $?"
echo 'a: b' | ansible-vault encrypt --vault-id pw --output good.yml
{ printf '\357\273\277' && sed 's/$/\r/' good.yml; } >windows.yml
ansible-vault view --vault-id marked windows.yml
cp good.yml before && head -c -2 good.yml >cut.yml
ansible-vault decrypt --vault-id pw good.yml cut.yml || cmp good.yml before
printf 'version: 1\nsecrets: [hunter2]\n' >secrets
_ANSIBLE_SECRETS_INPUT_FILES=secrets ansible localhost -m debug \
    -a "msg={{ ['hunter2', 'new' | register_secret, 'a new one' | mask_secrets('-') | upper] }}"
