inspect: cd /root/.ssh && stat -c '%n %a' known_hosts* && cat known_hosts
# Hashes have random salts, and the keys differ only in their last letter.
mask: ['(?<=\|1\|)[^ ]+', 'AAAAC3NzaC1lZDI1NTE5AAAAIA{42}']
steps:
  - name: has nothing to remove without a file
    prepare: rm -rf /root/.ssh && mkdir /root/.ssh
    task: {known_hosts: {name: web, state: absent}}
  - name: creates the file
    task: {known_hosts: {host: Web, key: web ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA}}
  - name: replaces the key of the same type, and keeps the others
    prepare: |
      chmod 600 /root/.ssh/known_hosts
      printf '# a note\nweb ssh-rsa AAAA\n\ndb\tssh-rsa AAAA\n' >>/root/.ssh/known_hosts
    task: {known_hosts: {name: web, key: "web,192.0.2.1 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB rebuilt\n"}}
  - name: hashes a name
    task: {known_hosts: {name: web, key: web ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB, hash_host: true}}
    inspect: ssh-keygen -F web -f /root/.ssh/known_hosts
  - name: makes it plain again
    task: {known_hosts: {name: web, key: web ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB}}
  - name: adds an authority
    task: {known_hosts: {name: "*.example", key: "@cert-authority *.example ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAC"}}
  - name: keeps the authority when a host that it covers is added
    task: {known_hosts: {name: a.example, key: a.example ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD}}
  - name: revokes a key
    task: {known_hosts: {name: a.example, key: "@revoked a.example ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD"}}
  - name: adds two keys for a port
    task: {known_hosts: {name: "[db]:2222", key: "[db]:2222 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAE\n[db]:2222 ssh-rsa AAAA"}}
  - name: removes one key
    task: {known_hosts: {name: "[db]:2222", key: "[db]:2222 ssh-rsa AAAA", state: absent}}
  - name: removes all of a host's keys
    task: {known_hosts: {name: web, state: absent}}
  - name: needs a key to add
    task: {known_hosts: {name: web}}
    fails: [msg]
  - name: refuses another host's key
    task: {known_hosts: {name: web, key: db ssh-rsa AAAA}}
    fails: [msg]
  - name: refuses several names
    task: {known_hosts: {name: "web,db", key: "web,db ssh-rsa AAAA"}}
    fails: [msg]
  - name: makes no directory
    task: {known_hosts: {name: web, key: web ssh-rsa AAAA, path: /case/missing/known_hosts}}
    fails: []
