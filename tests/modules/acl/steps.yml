inspect: cat /case/calls 2>/dev/null; rm -f /case/calls; cd /tmp/t; getfacl -s file folder folder/inner folder/inner/deep | grep -v '^# [og]' | xargs
steps:
  - name: queries
    task: {acl: {path: /tmp/t/file}}
  - name: grants a user
    task: {ansible.posix.acl: {path: /tmp/t/file, entity: daemon, etype: user, permissions: rw, state: present}}
  - name: grants by entry, through a link
    task: {acl: {name: /tmp/t/link, entry: 'group:daemon:r-x', state: present}}
  - name: does not follow a link
    task: {acl: {path: /tmp/t/link, entry: 'group:bin:r', state: present, follow: false}}
  - name: sets the mask
    task: {acl: {path: /tmp/t/file, etype: mask, permissions: r, state: present}}
  - name: keeps the mask
    task: {acl: {path: /tmp/t/file, entry: 'u:bin:rwx', recalculate_mask: no_mask, state: present}}
  - name: removes an entry
    task: {acl: {path: /tmp/t/file, entity: daemon, etype: user, state: absent, recalculate_mask: mask}}
  - name: removes by entry
    task: {acl: {path: /tmp/t/file, entry: 'group:daemon', state: absent}}
  - name: sets a default
    task: {acl: {path: /tmp/t/folder, entity: daemon, etype: group, permissions: rwx, default: true, state: present}}
  - name: sets a default by entry
    task: {acl: {path: /tmp/t/folder, entry: 'default:user:bin:r--', state: present}}
  - name: recurses
    task: {acl: {path: /tmp/t/folder, entity: daemon, etype: user, permissions: rX, recurse: true, state: present}}
  - name: recurses where only a file below differs
    prepare: setfacl -b /tmp/t/folder/inner/deep
    task: {acl: {path: /tmp/t/folder, entity: daemon, etype: user, permissions: rX, recursive: true, state: present}}
  - name: queries the default
    task: {acl: {path: /tmp/t/folder, default: true}}
  - name: grants with NFSv4
    task: {acl: {path: /tmp/t/file, entity: daemon, etype: user, permissions: r, use_nfsv4_acls: true, state: present}}
  - name: fails for a default on a file
    task: {acl: {path: /tmp/t/file, entry: 'user:bin:r', default: true, state: present}}
    fails: [msg, cmd]
  - name: fails for an unknown user
    task: {acl: {path: /tmp/t/file, entry: 'user:nemo:r', state: present}}
    fails: [msg, cmd]
  - name: fails for a missing path
    task: {acl: {path: /tmp/t/none}}
    fails: [msg]
  - name: refuses permissions with absent
    task: {acl: {path: /tmp/t/file, entity: bin, etype: user, permissions: r, state: absent}}
    fails: [msg]
