uses: [git-origin]
inspect: cd /case/out && cat file && git status -sb && git for-each-ref --format='%(refname) %(subject)' && git remote get-url origin
steps:
  - name: only asks the remote
    task: {git: {repo: /case/origin, clone: false, update: false, version: v2}}
  - name: clones
    task: {git: &out {repo: /case/origin, dest: /case/out}}
  - name: leaves a clone as it is
    prepare: commit origin four
    task: {git: {<<: *out, update: false}}
  - name: follows the remote's head
    task: {git: *out}
  - name: switches to a branch
    task: {git: {<<: *out, version: topic}}
  - name: switches to an annotated tag
    task: {git: {<<: *out, version: v2}}
  - name: switches to a short hash
    task: {git: {<<: *out, version: '56fbaa9c'}}
  - name: returns from a detached head
    task: {git: *out}
  - name: refuses to lose modifications
    prepare: echo modified >out/file; touch out/untracked
    task: {git: *out}
    fails: [msg, before]
  - name: discards modifications by force
    task: {git: {<<: *out, force: true}}
  - name: refuses to lose commits
    prepare: commit out local
    task: {git: {<<: *out, version: main}}
    fails: [msg, before]
  - name: discards commits by force
    task: {git: {<<: *out, version: main, force: true}}
  - name: refuses a rewritten branch
    prepare: git -C origin reset -q --hard HEAD~; commit origin rewritten
    task: {git: {<<: *out, version: main}}
    fails: [msg]
  - name: follows a moved tag by force
    prepare: git -C origin tag -f v1 topic
    task: {git: {<<: *out, version: v1, force: true}}
  - name: changes the remote's URL
    prepare: git clone -q --mirror origin moved.git
    task: {git: {repo: 'file:///case/moved.git', dest: /case/out, version: v1}}
  - name: fails for an unknown version
    task: {git: {repo: 'file:///case/moved.git', dest: /case/out, version: unknown}}
    fails: [msg, cmd]
  - name: drops commits on the remote's head
    prepare: rm -r out; git clone -q file:///case/origin out; commit out local
    task: {git: *out}
  - name: fails for a missing repository
    task: {git: {repo: /case/missing, dest: /case/other}}
    fails: []
  - name: needs dest to clone
    task: {git: {repo: /case/origin}}
    fails: [msg]
