# A name comes first, then an alias of localhost, then an address. Anything else is made on the fly.
- hosts: web
  gather_facts: false
  tasks:
    - name: whose variables the delegate has
      debug:
        msg: "{{ ansible_delegated_vars[item].badge | default('none') }}"
      loop: [store, 127.0.0.21, 127.0.0.22, 127.0.0.23, 127.0.0.24, 127.0.0.25, 127.0.0.1]
      delegate_to: "{{ item }}"
    - name: store a fact through the address
      set_fact: {visitor: set}
      delegate_to: 127.0.0.21
      delegate_facts: true
    - assert:
        that: [hostvars.store.visitor == 'set', visitor is undefined]
