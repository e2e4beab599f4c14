# file makes, changes and removes directories and files, once, and not in check mode.
- hosts: localhost
  gather_facts: false
  tasks:
    - file: { path: a/b, state: directory, mode: "0750" }
      check_mode: true
    - file: { path: a/b, state: directory, mode: "0750" }
      loop: [first, second]
    - file: { path: a/b/f, state: touch, mode: "0666", modification_time: preserve, access_time: preserve }
      loop: [first, second]
    - file: { path: a, recurse: true, mode: "g=rX,o=" }
      loop: [first, second]
    - file: { path: a/b/f, mode: u+x, modification_time: "202001020304.05" }
      diff: true
      register: set
    - file: { path: a/b/f, mode: u+x, modification_time: "202001020304.05" }
    - shell: stat -c '%n %a' a a/b a/b/f; date -r a/b/f +%F_%T
      register: listing
    - file: "{{ item }}"
      loop:
        - { path: nothing }
        - { path: a/b/f, state: directory }
        - { path: a/b/f, recurse: true }
        - { path: a/b/f, mode: rw }
        - { path: a/b/f, owner: no-such-user }
      loop_control: { label: bad }
      register: refused
      ignore_errors: true
    - file: { path: a, state: absent }
      check_mode: true
      diff: true
      register: planned
    - file: { path: a, state: absent }
      loop: [first, second]
    - assert:
        quiet: true
        that:
          - set.mode == '0740' and set.state == 'file' and set.size == 0 and set.diff.before.mode == '0640'
          - listing.stdout_lines == ['a 750', 'a/b 750', 'a/b/f 740', '2020-01-02_03:04:05']
          - refused.results[0].msg == 'file (nothing) is absent, cannot continue'
          - refused.results[1].msg == 'a/b/f already exists as a file'
          - refused.results[2].msg == "recurse option requires state to be 'directory'"
          - refused.results[3].msg == 'mode must be in octal or symbolic form'
          - refused.results[4].msg is search('failed to look up user no-such-user')
          - planned.diff.before.path_content.files == ['a/b/f']
          - (playbook_dir ~ '/a') is not exists
