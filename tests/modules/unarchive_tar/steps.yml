uses: [archive-tree]
inspect: cd /case/out && find . -printf '%p %y %m %u:%g\n' | sort && find . -name main.conf -exec cat {} +
ignore: [size]
steps:
  - name: unpacks with the archive's owners
    task: {unarchive: &app {src: /case/app.tgz, dest: /case/out, remote_src: true}}
  - name: restores an altered file
    prepare: echo altered >out/app/conf/main.conf
    task: {unarchive: *app}
  - name: restores a mode, an owner and a link
    prepare: chmod 600 out/app/bin/run; chown root out/app/conf/main.conf; ln -sf other out/app/start
    task: {unarchive: *app}
  - name: restores other contents of the same size and time
    prepare: echo a=2 >out/app/conf/main.conf; touch -r out/app/bin/run out/app/conf/main.conf
    task: {unarchive: *app}
  - name: overlooks a file that became a link
    prepare: ln -sf other out/app/conf/main.conf
    task: {unarchive: *app}
  - name: sets owner, group and mode on what is there
    task: {unarchive: {<<: *app, owner: nobody, group: nogroup, mode: 'u=rwX,g=rX,o='}}
  - name: keeps a newer file
    prepare: rm -r out/*; mkdir -p out/app/conf; echo newer >out/app/conf/main.conf
    task: {unarchive: {<<: *app, keep_newer: true}}
    ignore: [err]
  - name: strips a component
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, extra_opts: [--strip-components=1], owner: '1234', mode: '0750', list_files: true}}
  - name: transforms names
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, extra_opts: [--transform, 's,^app,opt/site,'], group: users, list_files: true}}
  - name: includes some members
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, include: [app/conf], owner: nobody, list_files: true}}
  - name: includes by wildcard in extra_opts
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, extra_opts: [--strip-components, 2, --wildcards, '*/conf/*'], mode: '0600', list_files: true}}
  - name: excludes some members
    prepare: rm -r out/*
    task: {unarchive: {<<: *app, exclude: ['*.txt', app/bin/], list_files: true}}
  - name: sets the attributes of directories that aren't members
    prepare: rm -r out/*
    task: {unarchive: {src: /case/bare.tar, dest: /case/out, remote_src: true, owner: nobody, mode: '0700'}}
  - name: unpacks an archive of a directory's contents
    prepare: rm -r out/*
    task: {unarchive: {src: /case/dot.tar, dest: /case/out, remote_src: true, owner: nobody, list_files: true}}
  - name: fails for a member that isn't there
    task: {unarchive: {<<: *app, include: [missing]}}
    fails: []
  - name: fails when tar does
    prepare: rm -r out/*; mkdir -p out/app/start/in-the-way
    task: {unarchive: *app}
    fails: [msg, extract_results, handler, dest]
    ignore: [err]
