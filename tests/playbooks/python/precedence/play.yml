- hosts: localhost
  gather_subset: ["!all", "!min", python]
  vars: {ansible_facts_modules: [smart, more_facts]}
  roles: [first]
  tasks:
    - echo: a=1 b=2
      register: echoed
    - assert:
        quiet: true
        that:
          - origin == 'the role'
          - more == 'facts' and ansible_facts.module_setup
          - "echoed.given == {'a': '1', 'b': '2'}"
          - "'a' | upper == 'own' and 'a' | ansible.legacy.upper == 'own' and 'a' | ansible.builtin.upper == 'A'"
          - "['a'] | map('upper') == ['own'] and 2 is odd and [2] | select('odd') == [2]"
