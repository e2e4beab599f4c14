inspect: cd /case/etc && find . -mindepth 1 -printf '%p %y %m %u\n' | sort && cat app.ini
mask: ['(?<=ini\.)[0-9]+\.[-0-9@:]+']
steps:
  - name: makes a file and its folder
    task: {community.general.ini_file: {path: /case/etc/app.ini, section: main, option: port, value: 80, mode: '0640'}}
  - name: changes a value, with a backup
    task: {ini_file: {dest: /case/etc/app.ini, section: main, option: port, value: true, backup: true, owner: daemon}}
  - name: takes over a commented line
    prepare: rm etc/*~; printf 'top=1\n[main]\n; port = 1\nport_b=2\n# note\n\n[ other ]\nk = a\n#k = b\nk=c\nflag\n' >etc/app.ini
    task: {ini_file: {path: /case/etc/app.ini, section: main, option: port, value: 8080, no_extra_spaces: true}}
  - name: adds an option before a section's last comments
    task: {ini_file: {path: /case/etc/app.ini, section: main, option: empty, value: ''}}
  - name: ignores spaces
    task: {ini_file: {path: /case/etc/app.ini, option: top, value: 1, ignore_spaces: true}}
  - name: adds an option outside any section
    task: {ini_file: {path: /case/etc/app.ini, option: bare, allow_no_value: true}}
  - name: adds values to those that are there
    task: {ini_file: {path: /case/etc/app.ini, section: other, option: k, values: [b, d, d], exclusive: false, modify_inactive_option: false}}
  - name: removes one value
    task: {ini_file: {path: /case/etc/app.ini, section: other, option: k, value: d, exclusive: false, state: absent}}
  - name: keeps only some values
    task: {ini_file: {path: /case/etc/app.ini, section: other, option: k, values: [z, c]}}
  - name: removes an option
    task: {ini_file: {path: /case/etc/app.ini, section: other, option: k, state: absent}}
  - name: removes a section
    task: {ini_file: {path: /case/etc/app.ini, section: main, state: absent}}
  - name: adds an empty section
    task: {ini_file: {path: /case/etc/app.ini, section: vacant, allow_no_value: true}}
  - name: picks a section by its values
    prepare: printf '[Peer]\nKey = a\n[Peer]\nKey = b\n' >etc/app.ini
    task: {ini_file: {path: /case/etc/app.ini, section: Peer, section_has_values: [{option: Key, value: b}], option: Address, value: two}}
  - name: adds a section with those values
    task: {ini_file: {path: /case/etc/app.ini, section: Peer, section_has_values: [{option: Key, values: [c]}], option: Address, value: three}}
  - name: removes the section with those values
    task: {ini_file: {path: /case/etc/app.ini, section: Peer, section_has_values: [{option: Key, value: b}], state: absent}}
  - name: ends the last line
    prepare: printf '[a]\nb = c' >etc/app.ini
    task: {ini_file: {path: /case/etc/app.ini, section: a, option: b, value: c}}
  - name: edits a file with a byte order mark and CRLF
    prepare: printf '\357\273\277[a]\r\nb = c\r\n' >etc/app.ini
    task: {ini_file: {path: /case/etc/app.ini, section: a, option: d, value: é}}
  - name: follows a link
    prepare: ln -s app.ini etc/link.ini
    task: {ini_file: {path: /case/etc/link.ini, section: a, option: b, value: linked, follow: true, mode: '0600'}}
  - name: replaces a link
    task: {ini_file: {path: /case/etc/link.ini, section: a, option: b, value: own}}
  - name: removes from no file
    task: {ini_file: {path: /case/etc/none.ini, section: a, option: b, state: absent}}
  - name: does not create
    task: {ini_file: {path: /case/etc/missing.ini, section: a, option: b, value: c, create: false}}
    fails: [msg]
  - name: needs a value
    task: {ini_file: {path: /case/etc/app.ini, section: a, option: b}}
    fails: [msg]
