inspect: |
  cd out; find . -mindepth 1 -printf '%p %y %m %u:%g %s %l\n' | sed 's/\( d .*\) [0-9]* $/\1/' | sort
# Ansible's `src` is a temporary file.
ignore: [src, ansible_parsed]
mask: ['[0-9]+\.[0-9-]{10}@[0-9:]+~']
steps:
  - name: writes content
    task: {copy: {content: "é\n", dest: /case/out/a, mode: '0640', owner: daemon, group: bin}}
  - name: replaces it, with a backup
    task: {copy: {src: one.txt, dest: /case/out/a, backup: true, validate: grep -q one %s}}
  - name: changes only the mode
    task: {copy: {src: one.txt, dest: /case/out/a, mode: preserve}}
  - name: leaves a file without force
    task: {copy: {content: other, dest: /case/out/a, force: false, mode: '0600'}}
  - name: writes a dictionary as JSON
    task: {copy: {content: {b: 1, a: [true, null]}, dest: /case/out/a}}
  - name: makes directories for a last slash
    prepare: rm out/*
    task: {copy: {src: binary, dest: /case/out/x/y/, directory_mode: '0711', owner: daemon}}
  - name: copies a large file into a directory
    task: {copy: {src: large, dest: /case/out/x}}
  - name: keeps the old file if validation fails
    task: {copy: {content: bad, dest: /case/out/b, validate: grep good %s}}
    fails: [msg, exit_status, stdout, checksum]
  - name: refuses a wrong checksum
    task: {copy: {src: one.txt, dest: /case/out/b, checksum: abc}}
    fails: [msg, checksum, expected_checksum]
  - name: refuses a missing directory
    task: {copy: {src: one.txt, dest: /case/out/no/b}}
    fails: [msg]
  - name: needs a destination
    task: {copy: {src: one.txt}}
    fails: [msg]
