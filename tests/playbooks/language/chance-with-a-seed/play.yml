- hosts: localhost
  gather_facts: false
  tasks:
    - debug:
        msg:
          - "{{ 1000 | random(seed='web1') }}"
          - "{{ 100 | random(start=10, step=5, seed=7) }}"
          - "{{ ['a', 'b', 'c', 'd'] | random(seed='web2') }}"
          - "{{ range(9) | list | shuffle(seed='web3') }}"
          - "{{ 'hunter2' | password_hash('sha512', 'saltsalt', rounds=5001) }}"
          - "{{ lookup('password', '/dev/null', seed='web4', length=12) | b64encode }}"
    - name: a password is kept
      assert:
        that: lookup('password', 'secrets/db length=9') == lookup('password', 'secrets/db') == lookup('file', 'secrets/db')
