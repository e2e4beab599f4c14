uses: [apt-repository]
inspect: dpkg-query -W -f '${db:Status-Abbrev}${Package} ${Version}, '; ls /var/cache/apt/archives
ignore: [cache_update_time]
mask: ['(?s)^Reading package lists.*', '(?<=apt-get ).*(?= failed:)']
steps:
  - name: fetches lists that are old
    task: {apt: {cache_valid_time: 3600}}
  - name: upgrades without removing
    prepare: apt-get install -qq toy=1.0 game=1.0 relic
    task: {apt: {upgrade: true}}
  - name: upgrades everything that is named by a star
    task: {apt: {name: '*', state: latest}}
  - name: refuses a star among names
    task: {apt: {name: ['*', toy], state: latest}}
    fails: [msg]
  - name: refuses an upgrade that removes
    task: {apt: {upgrade: full, fail_on_autoremove: true}}
    fails: [msg]
  - name: upgrades with removals
    task: {apt: {upgrade: dist, update_cache: true, cache_valid_time: 3600}}
  - name: purges what nothing needs
    task: {apt: {autoremove: true, purge: true}}
  - name: removes what nothing needs beside an installed package
    prepare: apt-mark auto game
    task: {apt: {name: toy, autoremove: true}}
  - name: removes what nothing needs beside an absent package
    task: {apt: {name: relic, state: absent, autoremove: true}}
