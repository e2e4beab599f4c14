inspect: for file in /etc/security/limits.conf* /case/*.conf; do [ ! -e "$file" ] || { stat -c '%n %a' "$file"; cat "$file"; }; done
mask: ['(?<=conf\.)[0-9]+\.[-0-9@:]+']
steps:
  - name: sees a limit that is there
    task: {pam_limits: {domain: '*', limit_type: soft, limit_item: core, value: 0, comment: unused}}
  - name: changes a limit and keeps its comment
    task: {community.general.pam_limits: {domain: alice, limit_type: hard, limit_item: nofile, value: 2048}}
  - name: keeps the greater
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nofile, value: 900, use_max: true}}
  - name: takes the lesser, with a comment
    task: {pam_limits: {domain: alice, limit_type: hard, limit_item: nofile, value: 900, use_min: true, comment: new note}}
  - name: keeps no limit as the greater
    task: {pam_limits: {domain: '@staff', limit_type: '-', limit_item: nproc, value: 50, use_max: true}}
  - name: takes a number as the lesser
    task: {pam_limits: {domain: '@staff', limit_type: '-', limit_item: nproc, value: 50, use_min: true}}
  - name: sets a negative niceness
    task: {pam_limits: {domain: bob, limit_type: '-', limit_item: nice, value: -5, use_min: true}}
  - name: adds a limit, with a backup
    task: {pam_limits: {domain: carol, limit_type: soft, limit_item: memlock, value: infinity, comment: why, backup: true}}
  - name: makes a file
    prepare: rm /etc/security/limits.conf*
    task: {pam_limits: {domain: '1000:', limit_type: soft, limit_item: stack, value: -1, dest: /case/new.conf}}
  - name: needs the folder
    task: {pam_limits: {domain: a, limit_type: soft, limit_item: stack, value: 1, dest: /case/none/new.conf}}
    fails: [msg]
  - name: refuses a word
    task: {pam_limits: {domain: a, limit_type: soft, limit_item: stack, value: lots, dest: /case/new.conf}}
    fails: [msg]
  - name: refuses a niceness out of range
    task: {pam_limits: {domain: a, limit_type: soft, limit_item: nice, value: 20, dest: /case/new.conf}}
    fails: [msg]
  - name: refuses both bounds
    task: {pam_limits: {domain: a, limit_type: soft, limit_item: stack, value: 1, use_min: true, use_max: true, dest: /case/new.conf}}
    fails: [msg]
