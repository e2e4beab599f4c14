# copy with content and src: modes, backups, validation, links, and a file too large to send unasked.
- hosts: localhost
  gather_facts: false
  tasks:
    - shell: mkdir files; echo hi > files/a; chmod 751 files/a; seq 100000 > files/big; echo old > behind; ln -s behind link
    - copy: { src: a, dest: out }
      check_mode: true
      diff: true
      register: planned
    - copy: { src: a, dest: out, mode: preserve }
      loop: [first, second]
    - copy: { content: { b: [1, é] }, dest: out, backup: true, validate: grep -q b %s }
      register: replaced
    - copy: { content: other, dest: out, force: false }
    - copy: "{{ item }}"
      loop:
        - { content: bad, dest: out, validate: grep -q good %s }
        - { content: bad, dest: out, checksum: abc }
        - { content: bad, dest: missing/out }
        - { content: bad, dest: files }
        - { src: nothing, dest: out }
      loop_control: { label: bad }
      register: refused
      ignore_errors: true
    - copy: { src: big, dest: new/deep/, directory_mode: "0710", mode: "0600" }
      loop: [first, second]
    - copy: { src: new/deep/big, dest: again, remote_src: true, mode: preserve }
      loop: [first, second]
    - copy: { content: through, dest: link, follow: true }
    - copy: { content: instead, dest: link }
    - shell: cmp files/big again && stat -c '%n %a' out {{ replaced.backup_file }} new again; cat behind link out; echo; ls -A
      register: listing
    - assert:
        quiet: true
        that:
          - planned.diff[0].before == '' and planned.diff[0].after | trim == 'hi'
          - replaced.checksum == 'bef465dfe8bf4569b5f71a332538258e1d987ec7'
          - listing.stdout_lines[:4] == ['out 751', replaced.backup_file ~ ' 751', 'new 710', 'again 600']
          - listing.stdout_lines[4] is match('throughinstead."b". .1, ".u00e9"')
          - listing.stdout is not search('(?m)^\.(drover|ansible_tmp)')
          - refused.results[0].msg == 'failed to validate' and refused.results[0].exit_status == 1
          - refused.results[1].expected_checksum == 'abc'
          - refused.results[2].msg == 'Destination directory missing does not exist'
          - refused.results[3].msg == 'can not use content with a dir as dest'
          - refused.results[4].msg is search("Could not find or access 'nothing'")
