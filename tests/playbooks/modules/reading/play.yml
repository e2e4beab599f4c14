# stat, slurp and fetch read a file, a link and what isn't there.
- hosts: localhost
  gather_facts: false
  tasks:
    - shell: printf 'hi\377' > f; chmod 4750 f; ln -s f link; mkdir d
    - stat: { path: "{{ item }}", checksum_algorithm: md5 }
      loop: [f, link, nothing]
      register: stats
    - slurp: { src: link }
      register: slurped
    - slurp: { src: "{{ item }}" }
      loop: [d, nothing]
      register: unreadable
      ignore_errors: true
    - fetch: { src: f, dest: out }
      check_mode: true
    - fetch: { src: "{{ playbook_dir }}/f", dest: out }
      loop: [first, second]
      register: fetched
    - fetch: { src: link, dest: flat/, flat: true }
    - fetch: { src: nothing, dest: out, fail_on_missing: "{{ item }}" }
      loop: [true, false]
      ignore_errors: true
    - shell: cmp f out/localhost{{ playbook_dir }}/f && cmp f flat/link
    - assert:
        quiet: true
        that:
          - file.mode == '4750' and file.isuid and file.isreg and file.size == 3 and file.xgrp and not file.roth
          - file.checksum == fetched.results[0].md5sum
          - link.islnk and link.lnk_target == 'f' and link.lnk_source == playbook_dir ~ '/f' and 'checksum' not in link
          - stats.results[2].stat.keys() | list == ['exists'] and not stats.results[2].stat.exists
          - slurped.content == 'aGn/' and slurped.encoding == 'base64'
          - unreadable.results[0].msg is match('Source is a directory')
          - unreadable.results[1].msg is match('File not found')
      vars:
        file: "{{ stats.results[0].stat }}"
        link: "{{ stats.results[1].stat }}"
