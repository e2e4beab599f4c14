inspect: cd /srv/out && find . -mindepth 1 -printf '%p %y %m %u %n\n' | sed '/ d /s/ [0-9]*$//' | sort
steps:
  - name: copies a folder of the project
    task: {ansible.posix.synchronize: {src: site, dest: /srv/out/}}
  - name: deletes, with options
    prepare: touch /srv/out/site/extra; touch -r /case/files/site /srv/out/site
    task: {ansible.posix.synchronize: {src: site/, dest: /srv/out/site, delete: true, checksum: true, copy_links: true, owner: false, times: false, partial: true, rsync_timeout: 30, rsync_opts: ['--exclude=*.tmp']}}
  - name: links to an earlier copy
    task: {ansible.posix.synchronize: {src: /srv/out/site/, dest: /srv/out/next, link_dest: [/srv/out/site]}}
    show: result.changed
  - name: copies without archive
    prepare: rm -r /srv/out/*
    task: {ansible.posix.synchronize: {src: site/, dest: /srv/out/flat, archive: false, dirs: true, links: true, times: true, compress: false, delay_updates: false}}
  - name: fails for a missing source
    task: {ansible.posix.synchronize: {src: /case/none, dest: /srv/out}}
    fails: [cmd]
  - name: fails to delete without recursing
    task: {ansible.posix.synchronize: {src: site/, dest: /srv/out, archive: false, delete: true}}
    fails: [cmd]
