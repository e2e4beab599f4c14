inspect: cd out; stat -c '%n %a %U' ./*; cat -A ./*
ignore: [src, after_header, ansible_parsed]
steps:
  - name: renders a file
    prepare: mkdir out
    task: {template: {src: site.conf.j2, dest: /case/out/a, mode: 'u=rw,g=r,o=', owner: daemon}}
  - name: strips before blocks, and ends lines with CRLF
    task: {template: {src: site.conf.j2, dest: /case/out/a, lstrip_blocks: true, newline_sequence: '\r\n'}}
  - name: keeps line breaks, in another encoding
    task: {template: {src: site.conf.j2, dest: /case/out/a, trim_blocks: false, output_encoding: iso-8859-15}}
    show: result.changed
  - name: takes other delimiters, a directory and the template's mode
    prepare: rm out/a; chmod 750 templates/delimiters.j2
    task:
      template: {src: delimiters.j2, dest: /case/out/, mode: preserve, block_start_string: <%, block_end_string: '%>',
                 variable_start_string: '[[', variable_end_string: ']]', comment_start_string: '<#', comment_end_string: '#>'}
  - name: fails on what is undefined
    task: {template: {src: undefined.j2, dest: /case/out/b}}
    fails: []
  - name: needs both paths
    task: {template: {src: site.conf.j2}}
    fails: [msg]
