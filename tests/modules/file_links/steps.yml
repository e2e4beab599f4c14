inspect: cd out; find . -mindepth 1 -printf '%p %y %m %u %l\n' | sort; find . -type f -links +1 | sort
ignore: [size]
steps:
  - name: makes a link, and sets the attributes behind it
    prepare: mkdir -p out/d; echo a >out/a; echo b >out/b
    task: {file: {path: /case/out/link, src: a, state: link, mode: '0600', owner: daemon}}
  - name: points it elsewhere, and owns the link itself
    task: {file: {path: /case/out/link, src: /case/out/b, state: link, follow: false, owner: bin}}
  - name: sets a mode through a link
    task: {file: {path: /case/out/link, mode: '0640'}}
  - name: makes a link that leads nowhere
    task: {file: {path: /case/out/dangling, src: none, state: link, force: true}}
  - name: replaces a file with a link
    task: {file: {path: /case/out/a, src: d, state: link, force: true}}
  - name: takes a link to a directory as one
    task: {file: {path: /case/out/a, state: directory, mode: '0700'}}
  - name: makes a hard link
    task: {file: {path: /case/out/hard, src: /case/out/b, state: hard}}
  - name: makes a hard link to what a link leads to
    task: {file: {path: /case/out/second, src: /case/out/link, state: hard}}
  - name: refuses a link over a file
    task: {file: {path: /case/out/b, src: d, state: link}}
    fails: [msg]
  - name: refuses a link to nothing
    task: {file: {path: /case/out/c, src: none, state: link}}
    fails: [msg, src]
  - name: removes a link and not its directory
    task: {file: {path: /case/out/a, state: absent}}
