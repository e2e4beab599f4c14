inspect: cd /case/out && ls -A && cat file
steps:
  - name: only asks the repository
    task: {subversion: {repo: 'file:///case/store/trunk', checkout: false, update: false}}
  - name: doesn't check out
    task: {subversion: {repo: 'file:///case/store/trunk', dest: /case/out, checkout: false}}
  - name: checks out a revision
    task: {subversion: {repo: 'file:///case/store/trunk', dest: /case/out, revision: 1}}
  - name: doesn't update
    task: {subversion: {repo: 'file:///case/store/trunk', dest: /case/out, update: false}}
  - name: updates
    task: {subversion: &out {repo: 'file:///case/store/trunk', dest: /case/out}}
  - name: refuses to lose modifications
    prepare: echo modified >out/file; touch out/untracked
    task: {subversion: *out}
    fails: [msg]
  - name: discards modifications by force
    task: {subversion: {<<: *out, force: true}}
  - name: doesn't switch
    task: {subversion: {repo: 'file:///case/store/branch', dest: /case/out, switch: false}}
  - name: switches
    task: {subversion: {repo: 'file:///case/store/branch', dest: /case/out}}
  - name: goes back
    task: {subversion: {repo: 'file:///case/store/branch', dest: /case/out, revision: 2}}
  - name: exports
    prepare: rm -r out
    task: {subversion: {<<: *out, export: true, force: true}}
  - name: refuses a directory that is no working copy
    prepare: echo mine >out/file
    task: {subversion: *out}
    fails: [msg]
  - name: checks out in place
    task: {subversion: {<<: *out, in_place: true, force: true}, check_mode: false}
  - name: logs in
    prepare: rm -r out
    task: {subversion: {repo: 'svn://127.0.0.1/trunk', dest: /case/out, username: reader, password: open sesame}}
  - name: fails with a wrong password
    prepare: rm -r out
    task: {subversion: {repo: 'svn://127.0.0.1/trunk', dest: /case/out, username: reader, password: wrong one}}
    fails: [cmd]
  - name: needs dest
    task: {subversion: {repo: 'file:///case/store/trunk'}}
    fails: [msg]
