uses: [apt-repository]
inspect: dpkg-query -W -f '${db:Status-Abbrev}${Package}'
ignore: [cache_update_time]
mask: ['(?s)^Reading package lists.*']
steps:
  - name: finds the manager
    task: {package: {name: [toy], state: present}}
  - name: passes on the manager's own parameters
    task: {package: {name: toy, state: absent, purge: true, use: apt}}
  - name: takes the manager from a variable
    task: {package: {name: toy}, vars: {ansible_package_use: ansible.builtin.apt}}
  - name: refuses an unknown manager
    task: {package: {name: toy, use: nothing}}
    fails: []
