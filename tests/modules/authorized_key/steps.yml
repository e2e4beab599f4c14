inspect: |
  find /home/alice/.ssh /case/elsewhere -printf '%p %y %m %u:%g\n' | sort
  find /home/alice/.ssh /case/elsewhere -type f | sort | xargs -r cat
steps:
  - name: removes a key from no file
    task: {authorized_key: {user: alice, key: ssh-rsa AAAAone, state: absent}}
  - name: adds a key
    prepare: rm -rf /home/alice/.ssh
    task: {ansible.posix.authorized_key: {user: alice, key: "ssh-rsa AAAAone alice@one\n"}}
  - name: adds several, keeping comments and odd lines
    prepare: printf '# note\n\nnot a key\nfrom="a,b",no-pty  ssh-dss AAAAold  two  words\n' >>/home/alice/.ssh/authorized_keys
    task: {authorized_key: {user: alice, key: "# skipped\nssh-ed25519 AAAAtwo\n\nno-pty ecdsa-sha2-nistp256 AAAAthree it's #3"}}
  - name: sets options
    task: {authorized_key: {user: alice, key: ssh-rsa AAAAone alice@one, key_options: 'command="echo a, b",permitopen="a:1",no-pty,permitopen="b:2"'}}
  - name: sets a comment
    task: {authorized_key: {user: alice, key: ssh-ed25519 AAAAtwo old, comment: new one}}
  - name: takes a key without its comment
    task: {authorized_key: {user: alice, key: ssh-ed25519 AAAAtwo}}
  - name: removes a key whatever its options
    task: {authorized_key: {user: alice, key: ssh-dss AAAAold, state: absent}}
  - name: fetches keys
    task: {authorized_key: {user: alice, key: 'http://127.0.0.1:8080/alice.keys'}}
  - name: keeps only the keys of a file
    task: {authorized_key: {user: alice, key: 'file:///case/web/alice.keys', exclusive: true}}
  - name: has a key already, in a file with a loose mode
    prepare: chmod 755 /home/alice/.ssh; chmod 644 /home/alice/.ssh/authorized_keys
    task: {authorized_key: {user: alice, key: ssh-ed25519 AAAAweb1}}
  - name: writes elsewhere without managing the folder
    task: {authorized_key: {user: alice, key: ssh-rsa AAAAone, path: /case/elsewhere/keys, manage_dir: false}}
  - name: follows a link
    prepare: ln -sf /case/elsewhere/keys /home/alice/.ssh/authorized_keys
    task: {authorized_key: {user: alice, key: ssh-rsa AAAAfour, follow: true}}
  - name: replaces a link
    task: {authorized_key: {user: alice, key: ssh-rsa AAAAfive}}
  - name: manages another folder
    task: {authorized_key: {user: alice, key: ssh-rsa AAAAone, path: /case/elsewhere/own/keys}}
  - name: refuses what is no key
    task: {authorized_key: {user: alice, key: nonsense}}
    fails: [msg]
  - name: fails on a missing URL
    task: {authorized_key: {user: alice, key: 'http://127.0.0.1:8080/none'}}
    fails: [msg]
  - name: fails on a missing file
    task: {authorized_key: {user: alice, key: 'file:///case/none'}}
    fails: [msg]
  - name: fails for an unknown user
    task: {authorized_key: {user: bob, key: ssh-rsa AAAAone}}
    fails: [msg]
  - name: fails for an unknown user in check mode
    task: {authorized_key: {user: bob, key: ssh-rsa AAAAone}, check_mode: true}
    fails: [msg]
  - name: takes an unknown user in check mode if there is a path
    task: {authorized_key: {user: bob, key: ssh-rsa AAAAone, path: /case/bob}, check_mode: true}
