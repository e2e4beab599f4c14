inspect: cd /etc/apt; stat -c '%n %a' keyrings; for file in sources.list.d/* keyrings/*; do [ -f "$file" ] && stat -c '%n %a' "$file" && cat -v "$file"; done
steps:
  - name: writes every field
    task:
      deb822_repository:
        name: My Toys_2.x (new)
        types: [deb, deb-src]
        uris: ['http://127.0.0.1/a', 'http://127.0.0.1/b']
        suites: stable
        components: [main, contrib]
        architectures: amd64,arm64
        languages: [en]
        targets: [Packages]
        exclude: [toy, game]
        allow_downgrade_to_insecure: false
        allow_insecure: true
        allow_weak: false
        by_hash: true
        check_date: false
        check_valid_until: false
        date_max_future: 10
        enabled: true
        inrelease_path: Other
        pdiffs: false
        trusted: true
        install_python_debian: true
        signed_by: 0123456789ABCDEF FEDCBA9876543210
  - name: removes a source
    task: {deb822_repository: {name: My Toys_2.x (new), state: absent}}
  - name: holds a key in the file
    task: {deb822_repository: {name: toys, uris: 'http://127.0.0.1/', suites: ./, include: toy, components: [], signed_by: "{{ lookup('file', '/srv/keys/text') }}\n"}}
  - name: fetches a key in text
    task: {deb822_repository: {name: toys, uris: 'http://127.0.0.1/', suites: ./, signed_by: 'http://127.0.0.1:8000/text'}}
  - name: fetches a binary key, and sets a mode
    task: {deb822_repository: {name: toys, uris: 'http://127.0.0.1/', suites: ./, signed_by: 'http://127.0.0.1:8000/binary', mode: '0600'}}
  - name: renews a key
    prepare: printf '\231newer\n' >/srv/keys/binary
    task: {deb822_repository: {name: toys, uris: 'http://127.0.0.1/', suites: ./, signed_by: 'http://127.0.0.1:8000/binary', mode: '0600'}}
  - name: changes only the mode
    task: {deb822_repository: {name: toys, uris: 'http://127.0.0.1/', suites: ./, signed_by: /etc/apt/keyrings/toys.gpg}}
  - name: keeps the name that older versions gave the file
    prepare: touch /etc/apt/sources.list.d/old-toys.sources
    task: {deb822_repository: {name: Old_Toys, uris: 'http://127.0.0.1/', suites: ./, signed_by: /not/there.gpg}}
  - name: removes the keys too
    task: {deb822_repository: {name: toys, state: absent}}
  - name: fails if the key isn't there
    task: {deb822_repository: {name: toys, uris: 'http://127.0.0.1/', suites: ./, signed_by: 'http://127.0.0.1:8000/none'}}
    fails: []
