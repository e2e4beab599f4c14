uses: [apt-repository]
inspect: dpkg-query -W -f '${db:Status-Abbrev}${Package} ${Version}, '; ls /var/cache/apt/archives
ignore: [cache_update_time]
mask: ['(?s)^Reading package lists.*', '(?<=apt-get ).*(?= failed:)']
steps:
  - name: deletes obsolete downloads
    prepare: touch /var/cache/apt/archives/old_1.0_all.deb /var/cache/apt/archives/toy_2.0_all.deb
    task: {apt: {autoclean: true}}
  - name: does both
    prepare: touch /var/cache/apt/archives/old_1.0_all.deb
    task: {apt: {autoclean: true, autoremove: true}}
  - name: deletes all downloads, which Ansible does even in check mode
    task: {apt: {clean: true}, check_mode: false}
  - name: installs what a build needs
    task: {apt: {name: toy, state: build-dep}}
  - name: is asked to mend without a name
    prepare: dpkg --force-depends -i /srv/loose/needy_1.0.deb
    task: {apt: {state: fixed}}
  - name: mends while it installs
    task: {apt: {name: spare, state: fixed}}
  - name: makes the folder of lists again
    prepare: rm -r /var/lib/apt/lists
    task: {apt: {name: toy-library}, check_mode: false}
    show: '[result.changed, result.failed]'
  - name: fails if a source can't be reached
    prepare: echo 'deb http://127.0.0.1:9/ ./' >>/etc/apt/sources.list; echo 'Acquire::Retries "0";' >/etc/apt/apt.conf.d/once
    task: {apt: {update_cache: true, update_cache_retries: 1, update_cache_retry_max_delay: 0}}
    show: "[result.failed, result.msg | default('') is match('Failed to update apt cache')]"
    fails: []
