inspect: |
  cd out; find . -mindepth 1 -printf '%p %y %m %u:%g %s %l\n' | sed 's/\( d .*\) [0-9]* $/\1/' | sort
# Ansible's `src` is a temporary file.
ignore: [src, ansible_parsed]
steps:
  - name: writes through a link
    prepare: echo old >out/real; ln -s real out/link
    task: {copy: {content: new, dest: /case/out/link, follow: true, mode: '0600'}}
  - name: replaces a link to the same contents
    task: {copy: {content: new, dest: /case/out/link}}
  - name: copies a directory
    prepare: rm -r out/*
    task: {copy: {src: site, dest: /case/out, mode: '0600', directory_mode: '0750', group: bin}}
    ignore: [diff]
  - name: gives that directory another owner
    task: {copy: {src: site, dest: /case/out, mode: '0600', directory_mode: '0755', owner: daemon}}
    ignore: [diff]
  - name: copies what a directory holds, with its links
    prepare: rm -r out/*
    task: {copy: {src: site/, dest: /case/out/new, local_follow: false, mode: preserve}}
    ignore: [diff]
  - name: writes in place where the environment allows it
    prepare: rm -r out/*; echo old >bound; touch out/bound; mount --bind bound out/bound
    task: {copy: {content: new, dest: /case/out/bound}, environment: {ANSIBLE_UNSAFE_WRITES: 'yes'}}
