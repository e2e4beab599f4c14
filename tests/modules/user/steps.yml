inspect: |
  grep -h '^t_' /etc/passwd; grep '^t_' /etc/shadow | cut -d: -f1,2,4-; grep 't_' /etc/group
  find /home/t_* /srv/homes -printf '%p %y %m %U:%G\n' 2>/dev/null | sort
mask: ['(?<=SHA256:)[^ ]+', '(?<=ssh-ed25519 )[^ ]+', '(?<=ansible-generated on )[^ "]+']
steps:
  - name: adds a user with the defaults
    task: {user: {name: t_ann}}
  - name: adds one with all the details
    prepare: mkdir -p /srv/homes/deep
    task:
      user: {name: t_bob, uid: 4200, group: ops, groups: [web, '4003'], comment: Bob Ünal, shell: /bin/bash,
             home: /srv/homes/deep/bob, skeleton: /case/skeleton, password: $6$salt$hash, password_lock: true,
             expires: 2000000000, password_expire_max: 90, password_expire_min: 1, password_expire_warn: 5}
  - name: disables the account some days after its password
    task: {user: {name: t_bob, password_expire_account_disable: 3}}
    # Ansible reports a change every time.
    show: result.uid
  - name: adds a system user with no home, beside a group of its name
    prepare: groupadd -g 4004 t_cat
    task: {user: {name: t_cat, system: true, uid: 777, create_home: false, groups: ''}}
  - name: makes the missing home
    task: {user: {name: t_cat, umask: '077', skeleton: /case/skeleton}}
  - name: appends groups
    task: {user: {name: t_bob, groups: 'ops, t_cat', append: true}}
  - name: replaces groups
    task: {user: {name: t_bob, groups: [ops, web]}}
  - name: leaves all groups
    task: {user: {name: t_bob, groups: []}}
  - name: unlocks, and never expires
    task: {user: {name: t_bob, password_lock: false, expires: -1, password_expire_max: -1}}
  - name: keeps a password that is set on creation
    task: {user: {name: t_bob, password: $6$other$hash, update_password: on_create}}
  - name: disables a password
    task: {user: {name: t_bob, password: '!'}}
  - name: moves a home and changes the ids
    task: {user: {name: t_ann, home: /srv/homes/ann, move_home: true, uid: 4200, non_unique: true, group: '4002', comment: ''}}
  - name: changes the home without moving it
    task: {user: {name: t_ann, home: /srv/homes/other/ann}}
  - name: makes an SSH key
    task: {user: {name: t_cat, generate_ssh_key: true, ssh_key_type: ed25519}}
  - name: takes an id from a range, and a key with a passphrase
    task:
      user: {name: t_dan, uid_min: 4500, uid_max: 4510, expires: 0, home: /srv/homes/new/dan,
             generate_ssh_key: true, ssh_key_type: ed25519, ssh_key_file: keys/deploy, ssh_key_comment: deploy,
             ssh_key_passphrase: open sesame}
    # Ansible makes a home that has no parent before useradd runs, which then complains.
    ignore: [stderr]
  - name: refuses an unknown group
    task: {user: {name: t_eve, groups: [nowhere]}}
    fails: [msg]
  - name: reports what useradd refuses
    task: {user: {name: t_eve, uid: 777}}
    fails: [msg, name]
  - name: refuses to append nothing
    task: {user: {name: t_ann, append: true}}
    fails: [msg]
  - name: removes a user with its home
    task: {user: {name: t_cat, state: absent, remove: true, force: true}}
