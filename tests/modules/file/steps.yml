inspect: cd out; find . -mindepth 1 -printf '%p %y %m %u:%g\n' | sort
ignore: [size]
steps:
  - name: makes directories
    prepare: mkdir out
    task: {file: {path: /case/out/a/b/, state: directory, mode: '2750', owner: daemon, group: '2'}}
  - name: touches a new file, keeping its times
    task: {file: {path: /case/out/a/b/f, state: touch, mode: 'u=rw,go=', access_time: preserve, modification_time: preserve}}
  - name: sets times
    prepare: touch -d @1000000000 out/a/b/f
    task:
      file: {path: /case/out/a/b/f, modification_time: '202001011200.0', access_time: 3 Feb 21, access_time_format: '%d %b %y'}
      environment: {TZ: UTC}
    inspect: stat -c '%X %Y' out/a/b/f
  - name: sets attributes all the way down
    task: {file: {path: /case/out/a, recurse: true, mode: 'u=rwX,g=rX,o=', owner: bin}}
  - name: takes a mode as a number
    task: {file: {path: /case/out/a/b/f, mode: 420}}
  - name: warns of an unknown owner in check mode
    task: {file: {path: /case/out/a, state: directory, owner: nobody_yet, group: none_yet}, check_mode: true}
    show: '[result.changed, result.failed, result.warnings]'
  - name: warns of unknown ids in check mode
    task: {file: {path: /case/out/new, state: touch, owner: '54321', group: '54321'}, check_mode: true}
    show: '[result.changed, result.warnings | default(none)]'
  - name: looks at a file for a diff
    task: {file: {path: /case/out/a/b/f, _diff_peek: true}}
  - name: refuses an unknown owner
    task: {file: {path: /case/out/a, owner: nobody_yet}}
    fails: [msg, path, state]
  - name: refuses a bad mode
    task: {file: {path: /case/out/a, mode: u=q}}
    fails: [msg, details]
  - name: refuses a directory over a file
    task: {file: {path: /case/out/a/b/f, state: directory}}
    fails: [msg]
  - name: refuses a missing file
    task: {file: {path: /case/out/none, state: file}}
    fails: [msg, path, state]
  - name: takes what it can't see as absent
    task: {file: {path: /case/out/a/b/f, state: absent}, become: true, become_method: su, become_user: nobody, become_flags: -s /bin/sh}
    show: '[result.changed, result.failed, result.warnings | default(none)]'
  - name: removes a tree
    task: {file: {path: /case/out/a, state: absent}}
