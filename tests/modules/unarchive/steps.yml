uses: [archive-tree]
inspect: cd /case/out && find . -printf '%p %y %m %u:%g\n' | sort
# Ansible checks `creates` without running a module, so that result lacks `ansible_parsed`.
ignore: [size, ansible_parsed]
mask: ['/[^"'' ]*/(source|app[^/"'' ]*\.tar\.gz)\b', '(?<=HTTP Error 404).*']
steps:
  - name: sends an archive from files/
    prepare: mkdir out
    task: {unarchive: {src: app.tar.gz, dest: /case/out, list_files: true}}
  - name: does nothing when what it creates is there
    task: {unarchive: {src: missing.tar, dest: /case/out, creates: /case/out/app/bin}}
  - name: unpacks when what it creates is missing
    prepare: rm -r out/app
    task: {unarchive: {src: /case/app.tar.bz2, dest: /case/out/, copy: false, creates: /case/out/app/bin}}
  - name: downloads an archive
    prepare: rm -r out/app
    task: {unarchive: {src: 'http://127.0.0.1:8080/files/app.tar.gz', dest: /case/out, remote_src: true}}
  - name: unpacks xz whatever its name, through a link at dest
    prepare: rm -r out/app; ln -s out link
    task: {unarchive: {src: /case/nameless, dest: /case/link, remote_src: true}}
  - name: unpacks zstd to a relative dest
    prepare: rm -r out/app
    task: {unarchive: {src: /case/app.tar.zst, dest: out, remote_src: true}}
  - name: fails without dest
    task: {unarchive: {src: app.tar.gz, dest: /case/missing}}
    fails: [msg]
  - name: fails without the archive
    task: {unarchive: {src: /case/missing.tar, dest: /case/out, remote_src: true}}
    fails: [msg]
  - name: fails without the archive on the controller
    task: {unarchive: {src: missing.tar, dest: /case/out}}
    fails: []
  - name: fails for a directory
    task: {unarchive: {src: /case/tree, dest: /case/out, remote_src: true}}
    fails: []
  - name: fails for an empty file
    task: {unarchive: {src: /case/empty.tar, dest: /case/out, remote_src: true}}
    fails: [msg]
  - name: fails for a compressed file that is no archive
    task: {unarchive: {src: /case/text.gz, dest: /case/out, remote_src: true}}
    fails: []
  - name: fails for an archive of nothing
    task: {unarchive: {src: /case/nothing.tar, dest: /case/out, remote_src: true}}
    fails: []
  - name: fails for a URL that isn't found
    task: {unarchive: {src: 'http://127.0.0.1:8080/missing.zip', dest: /case/out, remote_src: true}}
    fails: [msg]
  - name: takes copy or remote_src
    task: {unarchive: {src: /case/app.tar, dest: /case/out, remote_src: true, copy: false}}
    fails: [msg]
