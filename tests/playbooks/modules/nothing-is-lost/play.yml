# Where drover is more careful than ansible-core. The expected outcome is drover's own.
- hosts: localhost
  gather_facts: false
  tasks:
    - shell: printf 'a\377\0\r.\r\nb=1\r\n' > binary; printf '\357\273\277a=1\n' > marked; printf 'a' > open; echo old > kept
    - lineinfile: { path: binary, regexp: b=1$, line: b=2 }
    - blockinfile: { path: binary, block: x, marker: "{mark}" }
    - lineinfile: { path: marked, regexp: ^a=, line: a=2 }
    - lineinfile: { path: open, insertafter: a, line: b }
    - copy: { content: new, dest: kept, owner: no-such-user }
      ignore_errors: true
    - fetch: { src: "../{{ playbook_dir | basename }}/kept", dest: out }
      register: escaping
      ignore_errors: true
    - shell: |
        printf 'a\377\0\r.\r\nb=2\r\nBEGIN\nx\nEND\n' | cmp - binary &&
        printf '\357\273\277a=2\n' | cmp - marked &&
        cat open kept && ls -A
      register: listing
    - assert:
        quiet: true
        that:
          - listing.stdout_lines[:3] == ['a', 'b', 'old']
          - listing.stdout is not search('(?m)^(\.drover|out$)')
          - escaping.msg is match('Detected directory traversal')
