uses: [archive-tree]
inspect: cd /case/out && find . -printf '%p %y %m %u:%g\n' | sort && find . -name main.conf -exec cat {} +
ignore: [size]
steps:
  - name: unpacks
    task: {unarchive: &app {src: /case/app.zip, dest: /case/out, remote_src: true, list_files: true}}
  - name: restores an altered file
    prepare: echo altered >out/app/conf/main.conf
    task: {unarchive: *app}
  - name: restores other contents of the same size and time
    prepare: echo a=2 >out/app/conf/main.conf; touch -r out/app/bin/run out/app/conf/main.conf
    task: {unarchive: *app}
  - name: restores a time
    prepare: touch -d 2001-01-01 out/app/conf/main.conf
    task: {unarchive: *app}
  - name: restores the mode of a file
    prepare: chmod 600 out/app/bin/run
    task: {unarchive: *app}
  - name: meets a directory of another mode
    prepare: chmod 700 out/app/bin
    task: {unarchive: *app}
  - name: meets another owner and group
    prepare: chmod 755 out/app/bin; chown daemon out/app/bin/run; chgrp daemon out/app/conf/main.conf
    task: {unarchive: *app}
  - name: meets a link in place of a file
    prepare: ln -sf other out/app/bin/run
    task: {unarchive: *app}
  - name: sets owner, group and mode on what is there
    task: {unarchive: {<<: *app, owner: nobody, group: nogroup, mode: 'u=rwX,g=rX,o='}}
  - name: keeps a newer file
    prepare: rm -r out/*; mkdir -p out/app/conf; echo newer >out/app/conf/main.conf
    task: {unarchive: {<<: *app, keep_newer: true}}
  - name: includes some members
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, include: ['app/conf/*'], owner: nobody, mode: '0750'}}
  - name: excludes some members
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, exclude: ['*.txt', app/bin/run]}}
  - name: drops directories by extra_opts
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, extra_opts: [-j]}}
  - name: unpacks links
    prepare: rm -r out/*
    task: {unarchive: {src: /case/links.zip, dest: /case/out, remote_src: true}}
  - name: sets the attributes of directories that aren't members
    prepare: rm -r out/*
    task: {unarchive: {src: /case/bare.zip, dest: /case/out, remote_src: true, group: users, mode: '0700'}}
  - name: unpacks an archive from Windows
    prepare: rm -r out/*
    task: {unarchive: {src: /case/windows.zip, dest: /case/out, remote_src: true}}
  - name: unpacks in another time zone
    prepare: rm -r out/*
    task: {unarchive: {src: /case/bare.zip, dest: /case/out, remote_src: true}, environment: {TZ: EST5}}
  - name: fails for a member that isn't there
    task: {unarchive: {<<: *app, include: [missing]}}
    fails: []
