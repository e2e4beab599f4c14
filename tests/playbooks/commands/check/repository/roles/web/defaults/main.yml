sealed: "{{ lookup('acme.vault.read', 'a') }}"
