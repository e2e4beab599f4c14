inspect: grep '^t_' /etc/group
steps:
  - name: adds a group
    task: {group: {name: t_ops, gid: 4001}}
  - name: adds a system group from a range
    prepare: printf 'SYS_GID_MIN 770\nSYS_GID_MAX 779\n' >/etc/login.defs
    task: {group: {name: t_system, system: true}}
  - name: takes an id from a range
    task: {group: {name: t_web, gid_min: 4500, gid_max: 4510}}
  - name: changes an id to one that is shared
    task: {group: {name: t_web, gid: 4001, non_unique: true}}
  - name: reports an id that is taken
    task: {group: {name: t_other, gid: 4001}}
    fails: [msg, name]
  - name: keeps a user's primary group
    prepare: useradd -M -g t_system t_ann
    task: {group: {name: t_system, state: absent}}
    fails: [msg, name]
  - name: removes it by force
    task: {group: {name: t_system, state: absent, force: true}}
