- hosts: all
  gather_facts: false
  become: true
  check_mode: "{{ dry | default(false) }}"
  tasks:
    - group: {name: crew, gid: 4000}
    - user:
        name: ada
        uid: 4001
        groups: "{{ groups_of_ada }}"
        shell: /bin/sh
        comment: "$(id) -x"
        password: "{{ 'open sesame' | password_hash('sha512', 'saltsalt') }}"
        generate_ssh_key: true
        ssh_key_type: ed25519
    - user: {name: guest, state: absent, remove: true}
