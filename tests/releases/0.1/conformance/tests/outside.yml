# CONFORMANCE_URL names a server that answers 201 with the header "x-reply: yes", and with the request's
# method, x-probe header and body as its own.

- {name: a file, files: {a.txt: "é\n"}, template: "{{ lookup('reach', 'read', 'a.txt') }}", expect: "é\n"}
- {name: a folder, files: {d/b: "", d/a: ""}, template: "{{ query('reach', 'list', 'd') }}", expect: [[a, b]]}
- {name: a missing file is an error that names it, template: "{{ lookup('reach', 'read', 'no.txt') }}", error: no.txt}
- {name: a missing file can be caught, template: "{{ lookup('reach', 'try_read', 'no.txt') }}", expect: missing}
- {name: another error is told apart, files: {d/a: ""}, template: "{{ lookup('reach', 'try_read', 'd') }}", expect: other}
- {name: an environment variable, env: {CONFORMANCE_SET: x}, template: "{{ query('reach', 'env', 'CONFORMANCE_SET') + query('reach', 'env', 'CONFORMANCE_UNSET') }}", expect: [x, null]}
- {name: a variable, vars: {open_value: "{{ [1 + 1] }}"}, template: "{{ query('reach', 'variable', 'open_value') }}", expect: [[2]]}
- {name: a template, files: {templates/t.j2: !unsafe "{{ 6 * 7 }} é"}, template: "{{ lookup('reach', 'render', 't.j2') }}", expect: 42 é}
- {name: a program, template: "{{ query('reach', 'run', 'echo') }}", expect: [[0, "a b c\n"]]}
- {name: a request, template: "{{ query('reach', 'post', lookup('env', 'CONFORMANCE_URL')) }}", expect: [[201, POST yes ping, "yes"]]}

- {name: a file is denied, trusted: false, files: {a.txt: x}, template: "{{ lookup('reach', 'read', 'a.txt') }}", error: "was denied: it may not read"}
- {name: a denial can't be caught, trusted: false, files: {a.txt: x}, template: "{{ lookup('reach', 'try_read', 'a.txt') }}", error: was denied}
- {name: an environment variable is denied, template: "{{ lookup('reach', 'env', 'PATH') }}", error: was denied}
- {name: a variable is denied, vars: {closed: 1}, template: "{{ lookup('reach', 'variable', 'closed') }}", error: was denied}
- {name: a program is denied, template: "{{ lookup('reach', 'run', 'true') }}", error: was denied}
- {name: a request is denied, trusted: false, template: "{{ lookup('reach', 'post', lookup('env', 'CONFORMANCE_URL')) }}", error: was denied}

- {name: the language's own reading fails clearly, files: {a.txt: x}, template: "{{ lookup('reach', 'native_read', 'a.txt') }}", error: not supported}
- {name: the language's own writing fails clearly, template: "{{ lookup('reach', 'native_write', 'new.txt') }}", error: not supported, expect_files: {new.txt: null}}
