uses: [apt-repository]
inspect: dpkg-query -W -f '${db:Status-Abbrev}${Package} ${Version}, '; apt-mark showauto; cat /etc/toy.conf
mask: ['(?<=Preparing to unpack ).*', '[0-9]+ files and directories']
steps:
  - name: installs a file and what it depends on
    task: {apt: {deb: /srv/loose/toy_1.0.deb}}
  - name: upgrades from a URL, and keeps an edited file
    prepare: echo edited >/etc/toy.conf
    task: {apt: {deb: 'http://127.0.0.1:8000/toy_2.0.deb'}}
  - name: refuses an older version
    task: {apt: {deb: /srv/loose/toy_1.0.deb}}
    fails: [msg]
  - name: downgrades, with options for dpkg
    task: {apt: {deb: /srv/loose/toy_1.0.deb, allow_downgrade: true, dpkg_options: force-confnew}, diff: false}
  - name: installs what it recommends if asked
    task: {apt: {deb: /srv/loose/toy_3.0.deb, install_recommends: true}}
  - name: refuses a dependency that can't be met
    task: {apt: {deb: /srv/loose/needy_1.0.deb}}
    fails: [msg]
  - name: refuses a conflict
    task: {apt: {deb: /srv/loose/rival_1.0.deb}}
    fails: []
  - name: refuses a missing file
    task: {apt: {deb: /srv/loose/none.deb}}
    fails: []
  - name: refuses to remove
    task: {apt: {deb: /srv/loose/toy_1.0.deb, state: absent}}
    fails: [msg]
  - name: is asked only to upgrade
    task: {apt: {deb: /srv/loose/fresh_1.0.deb, only_upgrade: true}}
  - name: installs several, by force
    task: {apt: {deb: '/srv/loose/fresh_1.0.deb,/srv/loose/toy_2.0.deb', force: true}}
    ignore: [stderr]
