- hosts: localhost
  gather_facts: false
  ignore_errors: true
  collections: [acme.tools]
  tasks:
    - greet:
    - acme.tools.old_name:
    - acme.tools.nested.greet:
    - acme.tools.lacking:
    - debug:
        msg: "{{ ['a' | acme.tools.yell, 1 | community.general.dict_kv('k'), lookup('cartesian')] }}"
    - acme.tools.gone:
