uses: [apt-repository]
inspect: cd /etc/apt; for file in sources.list sources.list.d/*.list; do stat -c '%N %a' $file; cat $file; done; ls /var/lib/apt/lists | grep extra
steps:
  - name: tells sources apart by their spaces
    task: {apt_repository: {repo: 'deb http://127.0.0.1/one stable  main', update_cache: false}}
  - name: names a file for the address
    task: {apt_repository: {repo: 'deb [arch=amd64 signed-by=/etc/k.gpg] https://me:pw@127.0.0.1:8443/a-b/6.x/ stable main', update_cache: false}}
  - name: enables a source
    task: {apt_repository: {repo: 'deb http://127.0.0.1/off stable main', filename: other, update_cache: false}}
  - name: adds to a file, with a mode
    task: {apt_repository: {repo: 'deb-src http://127.0.0.1/one stable main # note', filename: mixed, mode: '0600', update_cache: false}}
  - name: removes one source of several
    task: {apt_repository: {repo: 'deb-src http://127.0.0.1/one stable main', state: absent, update_cache: false}, diff: false}
  - name: removes a file with its last source
    task: {apt_repository: {repo: 'deb [arch=amd64 signed-by=/etc/k.gpg] https://me:pw@127.0.0.1:8443/a-b/6.x/ stable main', state: absent, update_cache: false}}
  - name: doesn't see the newer format
    task: {apt_repository: {repo: 'deb http://127.0.0.1/new stable main', filename: new.list, update_cache: false}}
  - name: writes through a link
    prepare: cd /etc/apt/sources.list.d; rm *; echo '# linked' >../linked; ln -s /etc/apt/linked linked.list
    task: {apt_repository: {repo: 'deb [trusted=yes] file:/srv/extra ./', filename: linked, update_cache: false}}
  - name: fetches the lists
    prepare: rm /etc/apt/sources.list.d/*
    task: {apt_repository: {repo: 'deb [trusted=yes] file:/srv/extra ./'}}
  - name: takes back a source that can't be fetched
    task: {apt_repository: {repo: 'deb [trusted=yes] file:/srv/none ./', update_cache_retries: 1, update_cache_retry_max_delay: 0}}
    fails: []
  - name: removes the last source of the main file
    task: {apt_repository: {repo: 'deb [trusted=yes] file:/srv/stable ./', state: absent}}
  - name: refuses what is no source
    task: {apt_repository: {repo: 'http://127.0.0.1/ stable main'}}
    fails: [msg]
  - name: refuses a source without a component
    task: {apt_repository: {repo: 'deb http://127.0.0.1/ stable', update_cache: false}}
    fails: [msg]
  - name: refuses an empty source
    task: {apt_repository: {repo: ''}}
    fails: [msg]
