inspect: xargs </case/installed; xargs </etc/apk/world; tail -n 1 /case/log
steps:
  - name: fetches the indexes
    task: {apk: {update_cache: true}}
  - name: installs packages and their dependencies
    task: {apk: {name: 'apple,pie', no_cache: true}}
  - name: pins a version
    task: {apk: {name: apple=1.0-r0}}
  - name: takes a pinned package as installed
    task: {apk: {name: apple, state: installed}}
  - name: upgrades one and installs another
    prepare: sed -i 's/1\.0/2.0/' /case/repository
    task: {apk: {name: [apple, pear], state: latest, update_cache: true}}
  - name: upgrades all
    task: {apk: {upgrade: true, available: true}}
  - name: fails to remove what another needs
    task: {apk: {name: flour, state: absent}}
    fails: [msg, packages]
  - name: removes a package
    # Ansible's check mode fails here, as it finds the package still installed.
    task: {apk: {name: [pie, unknown], state: absent}, check_mode: false}
  - name: installs from another repository
    task: {apk: {name: mango, repository: /case/tropics}}
  - name: reports a missing package
    task: {apk: {name: unknown}}
    fails: [msg, stderr, packages]
  - name: refuses an empty name
    task: {apk: {name: [' ']}}
    fails: [msg]
