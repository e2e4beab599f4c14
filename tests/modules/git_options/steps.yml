uses: [git-origin]
steps:
  - name: passes options to ssh
    task: {git: {repo: 'git@localhost:/case/origin', dest: /case/ssh, key_file: /case/key, accept_hostkey: true, ssh_opts: -o Port=2222}}
    inspect: cat ssh.log
  - name: adds to the ssh command of the environment
    task:
      git: {repo: 'ssh://localhost/case/origin', dest: /case/new-key, accept_newhostkey: true}
      environment: {GIT_SSH_COMMAND: ssh -4}
    inspect: cat ssh.log
  - name: uses a umask, a reference and an executable
    task: {git: {repo: 'file:///case/origin', dest: /case/deep/private, umask: '077', reference: /case/ssh, executable: /usr/bin/git}}
    inspect: stat -c '%n %a' deep deep/private deep/private/file; cat deep/private/.git/objects/info/alternates
  - name: refuses a umask that is a number
    task: {git: {repo: /case/origin, dest: /case/out, umask: 18}}
    fails: [msg]
  - name: makes an archive
    task: {git: &archive {repo: /case/origin, dest: /case/out, archive: /case/app.tar.gz, archive_prefix: app/}}
    inspect: tar -tf app.tar.gz
  - name: renews an archive without updating
    task: {git: {<<: *archive, archive_prefix: other/, update: false}}
    inspect: tar -tf app.tar.gz
  - name: makes a zip of a tag
    task: {git: {repo: /case/origin, dest: /case/out, version: v1, archive: /case/app.zip}}
    inspect: unzip -p app.zip
  - name: refuses an unknown kind of archive
    task: {git: {repo: /case/origin, dest: /case/out, version: v1, archive: /case/app.rar}}
    fails: [msg]
  - name: meets a commit that changes no file
    prepare: GIT_AUTHOR_DATE=2020-01-01T00:00:00Z GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git -C origin commit -q --allow-empty -m empty
    task: {git: {repo: 'file:///case/origin', dest: /case/deep/private}}
  - name: keeps the repository apart
    task: {git: {repo: /case/origin, dest: /case/apart, separate_git_dir: /case/store}}
    inspect: cat apart/.git; ls -d store*
  - name: moves the repository
    task: {git: {repo: /case/origin, dest: /case/apart, separate_git_dir: /case/store2}, check_mode: false}
    inspect: cat apart/.git; ls -d store*
  - name: moves the repository out of a work tree
    task: {git: {repo: /case/origin, dest: /case/out, separate_git_dir: /case/store3}, check_mode: false}
    inspect: cat out/.git; ls -d store*
  - name: doesn't move it onto another
    task: {git: {repo: /case/origin, dest: /case/out, separate_git_dir: /case/store2}}
    fails: [msg]
  - name: fails for a .git that leads nowhere
    prepare: "echo 'gitdir: /case/nowhere' >apart/.git"
    task: {git: {repo: /case/origin, dest: /case/apart}}
    fails: [msg]
  - name: verifies a commit
    task: {git: &signed {repo: /case/signed, dest: /case/checked, verify_commit: true}}
    ignore: [before, after, diff]
  - name: verifies a tag by an allowed key
    task:
      git: {<<: *signed, version: v3, gpg_allowlist: ["{{ lookup('pipe', 'git -C /case/signed log -1 --format=%GF') }}"]}
    ignore: [before, after, diff]
  - name: refuses a key that isn't allowed
    task: {git: {<<: *signed, gpg_allowlist: [ABCD]}}
    fails: [msg]
  - name: refuses what isn't signed
    task: {git: {<<: *signed, version: v1}}
    fails: [msg]
mask: ['(?<=key ")[0-9A-F]{40}']
