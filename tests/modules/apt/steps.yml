uses: [apt-repository]
inspect: dpkg-query -W -f '${db:Status-Abbrev}${binary:Package} ${Version}, '; grep -B2 'Installed. 1' /var/lib/apt/extended_states | grep Package
ignore: [cache_update_time]
mask: ['(?s)^Reading package lists.*', '(?<=apt-get ).*(?= failed:)']
steps:
  - name: installs a version, without what it recommends
    task: {apt: {name: toy=1.0, install_recommends: false}}
  - name: is content with what is installed, and marks a dependency as wanted
    task: {apt: {name: [toy, toy>=0.5, toy=1.0, toy-library]}}
  - name: takes the latest that a wildcard allows
    task: {apt: {pkg: toy=1.*}, diff: false}
  - name: upgrades only what is installed
    task: {apt: {name: 'toy,mailer', state: latest, only_upgrade: true}}
  - name: refuses a downgrade
    task: {apt: {name: toy=1.0}}
    fails: [msg, stderr, cache_updated]
  - name: refuses a minimum above the candidate
    task: {apt: {name: toy>=3}}
    fails: [msg]
  - name: refuses a version that isn't there
    task: {apt: {name: toy=9}}
    fails: [msg]
  - name: refuses an unknown name
    task: {apt: {name: to.}}
    fails: [msg]
  - name: refuses a wildcard that matches nothing
    task: {apt: {name: 'tyo*'}}
    fails: [msg]
  - name: refuses two versions
    task: {apt: {name: toy=1=2}}
    fails: [msg]
  - name: refuses to remove a rival
    task: {apt: {name: rival, fail_on_autoremove: true}}
    fails: [msg]
  - name: takes another release
    task: {apt: {name: toy, state: latest, default_release: backports}}
  - name: downgrades a held package
    prepare: echo toy hold | dpkg --set-selections
    task: {apt: {name: toy=2.0, allow_downgrade: true, allow_change_held_packages: true}}
  - name: installs the one provider of a virtual package
    task: {apt: {name: agent, state: latest}}
  - name: installs for another architecture, by wildcard, and with a policy
    task: {apt: {name: ['foreign:mips', 'dae?on'], policy_rc_d: 101}}
    inspect: dpkg-query -W foreign daemon; cat /case/log /usr/sbin/policy-rc.d
  - name: passes over another version, an unknown name and a virtual package
    task: {apt: {name: [toy=1.0, tyo, agent], state: absent}}
  - name: removes by wildcard
    prepare: echo toy install | dpkg --set-selections
    task: {apt: {name: ['to?', 'foreign:mips'], state: absent}}
  - name: purges what was removed
    task: {apt: {name: toy, state: absent, purge: true, autoremove: true}}
  - name: follows a pin down
    prepare: |
      apt-get install -qq toy
      printf 'Package: toy\nPin: version 1.0\nPin-Priority: 1001\n' >/etc/apt/preferences.d/toy
    task: {apt: {name: toy, state: latest, allow_downgrade: true}}
  - name: takes an empty list
    task: {apt: {name: []}}
