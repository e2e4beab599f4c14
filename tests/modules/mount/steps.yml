inspect: |
  cat /case/calls 2>/dev/null; rm -f /case/calls
  cat /etc/fstab /case/fstab 2>/dev/null; ls /etc/fstab*; find /srv/m | sort
  findmnt -rno TARGET,FSTYPE,VFS-OPTIONS | grep '^/srv/m'
mask: ['(?<=fstab\.)[0-9]+\.[-0-9@:]+', '(?s)(?<=: mount: ).*']
steps:
  - name: sees an entry that is there
    task: {mount: {path: /, src: UUID=1234, fstype: ext4, opts: errors=remount-ro, passno: 1, state: present}}
  - name: completes a short entry
    task: {mount: {name: /srv/short, src: short, fstype: tmpfs, state: present}}
  - name: changes an entry that has a comment, with a backup
    task: {mount: {path: /srv/nfs, src: 'server:/x', fstype: nfs, opts: rw, boot: false, state: present, backup: true}}
  - name: tells swap areas apart by their source
    prepare: rm /etc/fstab.*
    task: {mount: {path: none, src: /swap.b, fstype: swap, opts: sw, state: present}}
  - name: removes one swap area
    task: {mount: {path: none, src: /swap.a, fstype: swap, state: absent}}
  - name: mounts, making the folders
    prepare: echo '# new' >/etc/fstab
    task: {ansible.posix.mount: {path: /srv/m/a b/c&d, src: tmpfs, fstype: tmpfs, opts: size=1m, state: mounted}}
  - name: remounts when the options change
    task: {mount: {path: /srv/m/a b/c&d, src: tmpfs, fstype: tmpfs, opts: 'size=1m,noexec', dump: 1, state: mounted}}
  - name: remounts with other options
    task: {mount: {path: /srv/m/a b/c&d, opts: ro, state: remounted}}
  - name: fails to remount with a bad option
    task: {mount: {path: /srv/m/a b/c&d, opts: nonsense, state: remounted}}
    fails: [msg]
  - name: unmounts
    task: {mount: {path: /srv/m/a b/c&d, state: unmounted}}
  - name: fails to remount what is not mounted
    task: {mount: {path: /srv/m/a b/c&d, state: remounted}}
    fails: [msg]
  - name: unmounts and removes
    prepare: /usr/bin/mount '/srv/m/a b/c&d'
    task: {mount: {path: /srv/m/a b/c&d, state: absent}}
  - name: binds, with another fstab
    task: {mount: {path: /srv/m/bound, src: /srv/disk/source, fstype: none, opts: bind, fstab: /case/fstab, state: mounted}}
  - name: binds with other options
    task: {mount: {path: /srv/m/bound, src: /srv/disk/source, fstype: none, opts: 'bind,noexec', fstab: /case/fstab, state: mounted}}
    inspect: rm -f /case/calls; cat /case/fstab; findmnt -rno TARGET,VFS-OPTIONS | grep '^/srv/'
  - name: removes only the entry
    task: {mount: {path: /srv/m/bound, fstab: /case/fstab, state: absent_from_fstab}}
  - name: leaves a mount that has no entry
    task: {mount: {path: /srv/m/bound, state: absent}}
  - name: unmounts a bind mount
    task: {mount: {path: /srv/m/bound, state: unmounted}}
  - name: mounts without an entry
    task: {mount: {path: /srv/m/brief, src: scratch, fstype: tmpfs, opts: nosuid, state: ephemeral}}
  - name: binds without an entry
    task: {mount: {path: /srv/m/bound, src: /srv/disk/source, fstype: none, opts: bind, state: ephemeral}}
  - name: refuses to cover another source
    task: {mount: {path: /srv/m/brief, src: other, fstype: tmpfs, state: ephemeral}}
    fails: [msg]
  - name: takes the entry and the folders back if mounting fails
    task: {mount: {path: /srv/m/x/y, src: tmpfs, fstype: tmpfs, opts: nonsense, state: mounted}}
    fails: [msg]
  - name: hides the options
    task: {mount: {path: /srv/share, src: //server/share, fstype: cifs, opts: password=sesame, opts_no_log: true, state: present}}
  - name: needs a source and a type
    task: {mount: {path: /srv/m/x, state: mounted}}
    fails: [msg]
