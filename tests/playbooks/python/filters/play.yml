- hosts: localhost
  gather_facts: false
  vars:
    restocked: |
      fruit:
          kinds:
          - fig
          - plum
          - lime
  tasks:
    - name: Filters and tests give their results
      assert:
        quiet: true
        that:
          - "'12' | price == 12"
          - missing | price | default('none') == 'none'
          - missing | or_free == 'free'
          - 3 | or_free == 3
          - "['fig', 'plum', 'pear'] | keep('match', 'p') == ['plum', 'pear']"
          - "[1, 2, 3] | keep('odd') == [1, 3]"
          - "'fig' | shout == 'FIG'"
          - "({'fig': 2} | shelves).names | list == ['fig']"
          - "({'fig': 2} | shelves).pairs | map('list') | list == [['fig', 2]]"
          - "({'fig': 2} | shelves).rows | list == [0, 1]"
          - "{'fruit': {'kinds': ['plum', 'fig']}} | restock({'fruit': {'kinds': ['plum', 'lime']}}) == restocked"
          - "'On' | is_open"
          - 5 is cheap
          - 5 is not cheap(limit=5)

    - name: An error comes with its cause
      debug:
        msg: "{{ 'dear' | price }}"
      register: refused
      ignore_errors: true

    - name: Check the error
      assert:
        quiet: true
        that: >-
          "The filter plugin 'price' failed: not a price: invalid literal for int()" in refused.msg
