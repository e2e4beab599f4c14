# template renders with the task's options, and changes a file only when the text differs.
- hosts: localhost
  gather_facts: false
  tasks:
    - template: { src: list.j2, dest: out, mode: "0640" }
      vars: { names: [a, é] }
      loop: [first, second]
    - template: { src: list.j2, dest: ./, newline_sequence: '\r\n', output_encoding: latin-1, lstrip_blocks: true }
      vars: { names: [é] }
    - template: { src: list.j2, dest: out }
      register: undefined
      ignore_errors: true
    - template: { src: other.j2, dest: other, variable_start_string: "<<", variable_end_string: ">>" }
    - shell: stat -c %a out; cat out other; od -An -tx1 list.j2
      register: listing
    - debug: { var: listing.stdout_lines }
    - assert: { quiet: true, that: undefined.msg is search("'names' is undefined") }
