uses: [signing-keys]
inspect: cd /etc/apt; for file in trusted.gpg trusted.gpg.d/*.gpg; do stat -c '%n %a' $file && gpg --show-keys --with-colons $file 2>/dev/null | grep ^uid | cut -d':' -f10; done
mask: ['[0-9A-F]{8}']
steps:
  - name: adds a key from a URL
    task: {apt_key: {url: 'http://127.0.0.1/one.asc'}}
  - name: adds a binary file to a keyring of its own
    task: {apt_key: {file: /srv/keys/two.gpg, keyring: /etc/apt/trusted.gpg.d/two.gpg}}
  - name: fetches nothing for a key that it has
    task: {apt_key: {id: "0x{{ lookup('file', '/srv/keys/one.id')[-8:] | lower }}", url: 'http://127.0.0.1/none'}}
    ignore: [id]
  - name: removes a key
    task: {apt_key: {id: "{{ lookup('file', '/srv/keys/one.id') }}", state: absent}}
  - name: adds a key from text
    task: {apt_key: {data: "{{ lookup('file', '/srv/keys/one.asc') }}"}}
  - name: removes the key of a URL
    task: {apt_key: {url: 'http://127.0.0.1/one.gpg', state: absent}}
  - name: asks a key server
    task: {apt_key: {id: "{{ lookup('file', '/srv/keys/three.id') }}", keyserver: 'hkp://127.0.0.1:80'}}
  - name: fails if the key is not the one named
    task: {apt_key: {id: 0123456789ABCDEF, file: /srv/keys/three.asc}}
    fails: [msg]
  - name: refuses a key server without an id
    task: {apt_key: {keyserver: 127.0.0.1}}
    fails: [msg]
  - name: refuses an id that is no number
    task: {apt_key: {id: not-a-key-id, state: absent}}
    fails: [msg]
  - name: refuses what is no key
    task: {apt_key: {data: nothing}}
    fails: []
  - name: fails if the URL has nothing
    task: {apt_key: {url: 'http://127.0.0.1/none'}}
    fails: []
