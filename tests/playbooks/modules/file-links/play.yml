# file makes symbolic and hard links, and replaces other things only by force.
- hosts: localhost
  gather_facts: false
  tasks:
    - shell: echo one > one; echo two > two; touch plain; mkdir tree kept; touch kept/f; ln -s ../kept tree/out
    - file: { path: link, src: "{{ item }}", state: link, mode: "0604" }
      loop: [one, one, two]
    - file: { path: hard, src: one, state: hard }
      loop: [first, second]
    - file: "{{ item }}"
      loop:
        - { path: plain, src: one, state: link }
        - { path: dangling, src: nothing, state: link }
        - { path: hard, src: two, state: hard }
      loop_control: { label: bad }
      register: refused
      ignore_errors: true
    - file: { path: plain, src: nothing, state: link, force: true, follow: false }
      loop: [first, second]
    - file: { path: tree, state: absent }
    - shell: readlink link plain; stat -c '%a %h' one two; ls kept
      register: listing
    - assert:
        quiet: true
        that:
          - listing.stdout_lines == ['two', 'nothing', '604 2', '604 1', 'f']
          - refused.results[0].msg == 'refusing to convert from file to symlink for plain'
          - refused.results[1].msg is match('src file does not exist')
          - refused.results[2].msg == 'Cannot link, different hard link exists at destination'
