uses: [git-origin]
inspect: cd /case/out && git log --format=%s && git for-each-ref --format='%(refname) %(subject)' && cat .git/HEAD
steps:
  - name: clones one commit
    task: {git: &out {repo: 'file:///case/origin', dest: /case/out, depth: 1}}
  - name: follows the remote's head
    prepare: commit origin four
    task: {git: *out}
  - name: switches to a branch
    task: {git: {<<: *out, version: topic}}
  - name: follows that branch by force
    prepare: git -C origin checkout -q topic; commit origin more; git -C origin checkout -q main
    task: {git: {<<: *out, version: topic, force: true}}
  - name: switches to a tag
    task: {git: {<<: *out, version: v1}}
  - name: clones a tag
    prepare: rm -r out
    task: {git: {<<: *out, version: v2, update: false}}
  - name: clones all for a hash
    prepare: rm -r out
    task: {git: {<<: *out, version: '56fbaa9c0cd7f0c9dc2d1796ab1b51a6df29cb49'}}
  - name: clones a hash from a refspec
    prepare: rm -r out
    task: {git: {<<: *out, version: '564b7f19732c5fbfd7fb9aacc1f642cab9ff604f', refspec: refs/review/1}}
  - name: clones a single branch
    prepare: rm -r out
    task: {git: {repo: 'file:///case/origin', dest: /case/out, version: topic, single_branch: true}}
  - name: fetches a refspec, from a remote of another name
    prepare: rm -r out
    task: {git: {repo: 'file:///case/origin', dest: /case/out, remote: up, version: review/1, refspec: '+refs/review/*:refs/remotes/review/*'}}
  - name: clones a single branch without a version
    prepare: rm -r out
    task: {git: {repo: 'file:///case/origin', dest: /case/out, single_branch: true}}
  - name: clones a bare repository
    prepare: rm -r out
    task: {git: &bare {repo: /case/origin, dest: /case/out, bare: true}}
  - name: updates a bare repository
    prepare: commit origin five
    task: {git: *bare, diff: false}
