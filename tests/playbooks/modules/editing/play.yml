# lineinfile and blockinfile: messages, new files, modes, links, CRLF and validation.
- hosts: localhost
  gather_facts: false
  tasks:
    - lineinfile: { path: d/f, line: a=1, create: true }
      check_mode: true
    - lineinfile: { path: d/f, regexp: ^a=, line: "a={{ item }}", create: true, mode: "0640" }
      loop: [1, 1, 2]
      register: lines
    - blockinfile: { path: d/f, block: "{{ item }}", insertbefore: BOF }
      loop: [x, x, "", y]
      register: blocks
    - shell: ln -s d/f link; printf 'a\r\nb\r\n' | tee crlf-line > crlf-block
    - lineinfile: { path: link, line: z, backup: true }
      diff: true
      register: linked
    - lineinfile: { path: d/f, line: bad, validate: grep -q good %s }
      register: invalid
      ignore_errors: true
    - lineinfile: { path: crlf-line, regexp: "{{ item }}", state: absent }
      loop: [z, ^a$]
      register: removed
    - blockinfile: { path: crlf-block, block: x, marker: "{mark}" }
    - lineinfile: { path: nothing, line: a }
      register: missing
      ignore_errors: true
    - shell: stat -c %a d/f; readlink link; cat d/f {{ linked.backup }}; cat crlf-line crlf-block | tr '\r' R
      register: listing
    - debug:
        msg:
          - "{{ (lines.results + blocks.results + removed.results) | map(attribute='msg') | list }}"
          - "{{ [linked.diff[0], invalid.msg, missing.msg, missing.rc] }}"
          - "{{ listing.stdout_lines }}"
