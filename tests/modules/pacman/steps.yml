inspect: pacman --query --explicit | xargs; pacman --query --deps | xargs
steps:
  - name: fetches the lists
    task: {pacman: {update_cache: true}}
  - name: installs packages and their dependencies
    task: {pacman: {name: [pie, apple], extra_args: --noscriptlet}}
  - name: installs a group, a provided name and a file, with a reason
    task: {pacman: {name: [fruit, cutlery, /case/homemade-1.0-1-any.pkg.tar.gz], reason: dependency}}
    ignore: [stdout]
  - name: changes the reason of what is installed
    task: {pacman: {name: [fruit, case/pie], reason: explicit, reason_for: all}}
  - name: upgrades one
    prepare: rm /case/repository/apple* /case/repository/pear*; cp /case/later/* /case/repository
    task: {pacman: {name: [apple, homemade], state: latest, update_cache: true}}
  - name: upgrades all
    task: {pacman: {upgrade: true}}
  - name: keeps what another needs
    task: {pacman: {name: flour, state: absent}}
    fails: [msg]
  - name: removes with dependencies
    task: {pacman: {name: [pie, unknown], state: absent, extra_args: --recursive}}
    ignore: [stdout]
  - name: removes a group and its changed files
    prepare: echo changed >/etc/apple.conf
    task: {pacman: {name: fruit, state: absent, force: true, remove_nosave: true}}
    inspect: ls /etc/apple*
    # Ansible takes a group's members in a random order.
    ignore: [stdout, diff, packages]
  - name: reports a missing package
    task: {pacman: {name: unknown}}
    fails: [msg]
