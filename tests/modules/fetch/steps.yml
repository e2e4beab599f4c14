inspect: find out -type f -printf '%p %m %s\n' | sort
ignore: [ansible_parsed]
steps:
  - name: stores a file under the host's name
    prepare: mkdir -p in out; echo one >in/a; head -c 3000000 /dev/zero >in/large; ln -s a in/link
    task: {fetch: {src: /case/in/a, dest: out}}
  - name: stores a large file under its own name
    task: {fetch: {src: /case/in/large, dest: /case/out/flat/, flat: true}}
  - name: follows a link, to a given name
    task: {fetch: {src: /case/in/link, dest: out/named, flat: true}}
  - name: passes over a missing file
    task: {fetch: {src: /case/in/none, dest: out, fail_on_missing: false}}
  - name: passes over a directory
    task: {fetch: {src: /case/in, dest: out, fail_on_missing: false}}
  - name: fails on a missing file
    task: {fetch: {src: /case/in/none, dest: out}}
    fails: [msg]
  - name: refuses a directory as the file
    task: {fetch: {src: /case/in/a, dest: /case/out, flat: true}}
    fails: [msg]
