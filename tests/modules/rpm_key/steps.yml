inspect: rpm -qa gpg-pubkey --qf '%{summary}\n' | grep -o 'alice\|bob' | sort
steps:
  - name: imports a file
    task: {rpm_key: {key: /case/keys/alice.asc}}
  - name: refuses another fingerprint
    task: {rpm_key: {key: /case/keys/bob.asc, fingerprint: "{{ lookup('file', '/case/keys/alice.fingerprint') }}"}}
    fails: []
  - name: imports a URL by its subkey's fingerprint
    task:
      rpm_key:
        key: http://127.0.0.1:8000/bob.asc
        fingerprint: "{{ lookup('file', '/case/keys/subkey.fingerprint') | lower }}"
  - name: finds a key by its id
    task: {rpm_key: {key: "0x{{ lookup('file', '/case/keys/bob.fingerprint')[-16:] }}"}}
  - name: removes by a short id
    task: {rpm_key: {key: "{{ lookup('file', '/case/keys/bob.fingerprint')[-8:] | lower }}", state: absent}}
  - name: removes by a file
    task: {rpm_key: {key: /case/keys/alice.asc, state: absent}}
  - name: imports several keys
    task: {rpm_key: {key: /case/keys/both.asc}}
  - name: removes by a fingerprint
    task: {rpm_key: {key: "{{ lookup('file', '/case/keys/alice.fingerprint') }}", state: absent}}
  - name: can't import an id
    task: {rpm_key: {key: deadbeef}}
    fails: [msg]
  - name: refuses a missing file
    task: {rpm_key: {key: /case/keys/missing}}
    fails: [msg]
  - name: refuses what is no key
    task: {rpm_key: {key: 'http://127.0.0.1:8000/text'}}
    fails: [msg]
