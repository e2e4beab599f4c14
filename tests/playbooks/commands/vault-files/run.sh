#!/bin/sh
# Each command, on a file whose mode and link must survive.
echo one >one && printf 'two\r\n' >two && echo 'key: value' >plain && ln -s plain link
ansible-vault encrypt --vault-id dev@one link
head -n 1 plain && stat -c '%a %F' plain link
ansible-vault encrypt --vault-id one plain || echo "twice: $?"
ansible-vault view --vault-id two plain || echo "wrong password: $?"
ansible-vault view --vault-id two --vault-id one plain
ANSIBLE_VAULT_ID_MATCH=1 ansible-vault view --vault-id one plain || echo "wrong id: $?"

cp plain before && chmod 640 plain
EDITOR=true ansible-vault edit --vault-id one plain && cmp plain before
EDITOR=false ansible-vault edit --vault-id one plain || cmp plain before
EDITOR='sed -i s/value/edited/' ansible-vault edit --vault-id one plain
head -n 1 plain && stat -c %a plain

ansible-vault rekey --vault-id one --new-vault-id prod@two plain && head -n 1 plain
ansible-vault decrypt --vault-password-file two --output - plain
ansible-vault decrypt --vault-password-file two plain && cat plain
EDITOR='cp plain' ansible-vault create --skip-tty-check --vault-id one new && ansible-vault view --vault-id one new
ansible-vault create --skip-tty-check --vault-id one new || echo "exists: $?"
ansible-vault encrypt --vault-id a@one --vault-id b@two plain || echo "which id: $?"
