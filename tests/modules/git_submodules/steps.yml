uses: [git-origin]
inspect: cd /case/out && grep -r '' --include=file . | sort
steps:
  - name: leaves submodules out
    task: {git: {repo: /case/origin, dest: /case/out, recursive: false}}
  - name: adds them to a clone
    task: {git: &out {repo: /case/origin, dest: /case/out}}
  - name: clones with them
    prepare: rm -r out
    task: {git: *out}
  - name: stays at the recorded commit
    prepare: commit library two
    task: {git: *out}
  - name: follows the recorded commit
    prepare: git -C origin/lib pull -q; commit origin two
    task: {git: *out}
  - name: adds a new one
    prepare: git -C library branch stable HEAD~; git -C origin submodule -q add -b stable /case/library stable; commit origin three
    task: {git: *out}
  - name: tracks their branches
    prepare: commit library three
    task: {git: {<<: *out, track_submodules: true, force: true}}
  - name: tracks their branches in a new clone
    prepare: rm -r out
    task: {git: {<<: *out, track_submodules: true}}
