- hosts: localhost
  gather_facts: false
  vars:
    host: Ada
  tasks:
    - name: Options come from the environment and ansible.cfg
      assert:
        quiet: true
        that: lookup('menu', chef='Bo', sides='rice, peas') == ['Bo', 4, 'cake', ['rice', 'peas']]

    - name: A variable beats those, and a keyword beats all
      vars:
        menu_guests: "6"
      assert:
        quiet: true
        that:
          - lookup('menu', cook='Bo') == ['Bo', 6, 'cake', []]
          - lookup('menu', cook='Bo', guests=8, course='soup') == ['Bo', 8, 'soup', []]

    - name: A lookup reads files and variables, and renders what it trusts
      vars:
        expected:
          is_plain_text_left: true
          rendered: Ada serves STEW
          expression: [stew, 3]
          backslash: 4
          alone: undefined
          host: Ada
          absent: nothing
          items: [1, 2, 3]
      assert:
        quiet: true
        that: lookup('card', 'dinner.txt') == expected

    - name: Mistakes are errors
      debug:
        msg: "{{ lookup(item.name, 'lunch.txt', **item.options) }}"
      loop:
        - {name: menu, options: {}}
        - {name: menu, options: {cook: Bo, course: fish}}
        - {name: card, options: {}}
      register: refused
      ignore_errors: true

    - name: Check the errors
      assert:
        quiet: true
        that:
          - >-
            "Required config 'cook' for 'menu' lookup plugin not provided." in refused.results[0].msg
          - >-
            "has an invalid value 'fish'" in refused.results[1].msg
          - >-
            "there is no card lunch.txt" in refused.results[2].msg
