#!/bin/sh
# With a fixed salt the output is ansible-vault's, byte for byte.
export ANSIBLE_VAULT_ENCRYPT_SALT=salt
echo pw >file
cat >keys-client <<'END'
#!/bin/sh
[ "$*" = "--vault-id dev" ] && echo pw
END
chmod +x keys-client
ansible-vault encrypt_string --vault-id file --name first 'héllo' | tee vars.yml
printf 'a\nb\n' | ansible-vault encrypt_string --vault-id dev@keys-client --stdin-name second | tee -a vars.yml
ansible localhost -e @vars.yml --vault-id missing --vault-id file -m debug \
    -a 'msg="{{ [first | length, second | upper, first is vault_encrypted, first] }}"'
ansible localhost -e @vars.yml -m debug -a 'msg={{ first | default(1) }}' >/dev/null || echo "no password: $?"
ansible localhost -e @vars.yml -m ping
ansible localhost -m ping --vault-id other@keys-client || echo "the client fails: $?"
ansible-vault encrypt_string --vault-id file '' || echo "empty: $?"

echo inner | ansible-vault encrypt --vault-id file --output locked-password
echo text | ansible-vault encrypt --vault-id file --vault-id in@locked-password --encrypt-vault-id in --output text
echo inner | setsid --wait ansible-vault view --ask-vault-pass text
