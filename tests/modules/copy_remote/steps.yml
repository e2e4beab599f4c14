inspect: cd out; find . -mindepth 1 -printf '%p %y %m %u:%g %l\n' | sort
ignore: [size]
mask: ['[0-9]+\.[0-9-]{10}@[0-9:]+~']
steps:
  - name: copies a file
    task: {copy: {src: /case/in/one.txt, dest: /case/out/a, remote_src: true}}
  - name: replaces a file, with a backup
    prepare: echo old >out/a
    task: {copy: {src: /case/in/one.txt, dest: /case/out/a, remote_src: true, backup: true, mode: preserve}}
  - name: leaves a file without force
    prepare: echo old >out/a
    task: {copy: {src: /case/in/one.txt, dest: /case/out/a, remote_src: true, force: false}}
  - name: makes directories
    prepare: rm out/*
    task: {copy: {src: /case/in/one.txt, dest: /case/out/x/y/, remote_src: true, directory_mode: '0700'}}
  - name: copies a directory into another
    prepare: rm -r out/*
    task: {copy: {src: /case/in/site, dest: /case/out, remote_src: true, owner: daemon}}
  - name: copies a directory to a new name
    prepare: rm -r out/*
    task: {copy: {src: /case/in/site, dest: /case/out/new, remote_src: true, mode: '0700'}}
  - name: copies what it holds, following links
    prepare: rm -r out/*
    task: {copy: {src: /case/in/site/, dest: /case/out/new/, remote_src: true, local_follow: true}}
  - name: brings a copy up to date
    prepare: echo changed >in/site/css/main.css; echo extra >out/new/extra
    task: {copy: {src: /case/in/site/, dest: /case/out/new, remote_src: true, local_follow: true, group: bin}}
  - name: refuses a missing source
    task: {copy: {src: /case/in/none, dest: /case/out/a, remote_src: true}}
    fails: [msg]
