inspect: |
  grep -h '^t_' /etc/passwd; grep '^t_' /etc/shadow | cut -d: -f1,2,4-; grep 't_' /etc/group
  find /home/t_* -maxdepth 0 -printf '%p %m %U:%G\n' 2>/dev/null
steps:
  - name: adds a group
    task: {group: {name: t_crew, gid: 4300, local: true}}
  - name: changes its id
    task: {group: {name: t_crew, gid: 4301, local: true}}
  - name: refuses an id that is taken
    task: {group: {name: t_other, gid: 4001, local: true}}
    fails: [msg]
  - name: refuses a range
    task: {group: {name: t_other, gid_min: 5000, local: true}}
    fails: [msg]
  - name: refuses force
    task: {group: {name: t_other, force: true, state: absent, local: true}}
    fails: [msg]
  - name: adds a user
    task:
      user: {name: t_ann, uid: 4200, group: ops, groups: [web], comment: Ann, shell: /bin/sh, password: $6$salt$hash,
             expires: 2000000000, password_expire_max: 9, local: true}
  - name: adds one beside a group of its name
    task: {user: {name: t_crew, uid: 4201, system: true, create_home: false, local: true}}
  - name: changes a user
    task:
      user: {name: t_ann, group: t_crew, groups: [mailers], expires: -1, password_lock: true, home: /home/t_moved,
             move_home: true, local: true}
  - name: refuses a umask
    task: {user: {name: t_bob, umask: '077', local: true}}
    fails: [msg]
  - name: refuses a range for a user
    task: {user: {name: t_bob, uid_max: 5000, local: true}}
    fails: [msg]
  - name: removes a user
    task: {user: {name: t_ann, state: absent, remove: true, local: true}}
  - name: removes a group
    prepare: groupadd -g 4400 t_gone
    task: {group: {name: t_gone, state: absent, local: true}}
