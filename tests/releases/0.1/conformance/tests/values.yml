- {name: scalars, template: "{{ value | echo }}", vars: {value: &scalars [null, true, false, 0, -1, 23, 24, 256, 65536, -70000, 1.5, -0.1, 1.0e+300, "", text]}, expect: *scalars}
- {name: whole floats stay floats, template: "{{ value | echo }}", vars: {value: &floats [1.0, 0.0, {version: 2.0}]}, expect: *floats}
- {name: a lone whole float, template: "{{ 3.0 | echo }}", expect: 3.0}
- {name: odd floats, template: "{{ value | echo | string }}", vars: {value: [.inf, -.inf, .nan, -0.0]}, expect: "[inf, -inf, nan, -0.0]"}
- name: large integers
  template: "{{ value | echo }}"
  vars:
    value: &integers
      - 4294967296
      - 9007199254740993
      - -9223372036854775808
      - 18446744073709551615
      - -18446744073709551616
      - 170141183460469231731687303715884105727
      - -170141183460469231731687303715884105727
  expect: *integers
- {name: any text, template: "{{ value | echo }}", vars: {value: &text ["é日本😀", "a\0b", "\r\n\t", "\uFEFFmark", "\U0010FF80"]}, expect: *text}
- {name: long text and lists, template: "{{ ['é' * 100000, range(70000) | list] | echo == ['é' * 100000, range(70000) | list] }}", expect: true}
- {name: bytes, template: "{{ value | echo }}", vars: {value: &bytes [!!binary AP8Q, !!binary ""]}, expect: *bytes}
- {name: dates and times, template: "{{ value | echo }}", vars: {value: &times [2024-02-29, 2024-02-29T10:20:30, 2024-02-29T10:20:30.123456+05:30]}, expect: *times}
- {name: empty containers, template: "{{ [[], {}, [[]], {'a': {}}] | echo }}", expect: [[], {}, [[]], {a: {}}]}
- {name: maps keep their order, template: "{{ {'z': 1, 'a': 2, '10': 3, '9': 4} | echo | list }}", expect: [z, a, "10", "9"]}
- {name: keys keep their types, template: "{{ value | echo }}", vars: {value: &keys {80: a, "80": b, null: c, 1.5: d, false: e}}, expect: *keys}
- {name: keys that a language reserves, template: "{{ value | echo }}", vars: {value: &reserved {__proto__: {a: 1}, constructor: 2, "": 3}}, expect: *reserved}
- name: deep nesting
  template: "{% set box = namespace(value=1) %}{% for _ in range(90) %}{% set box.value = [box.value] %}{% endfor %}{{ box.value | echo == box.value }}"
  expect: true
- {name: text from a plugin is no template, template: "{{ ('{' ~ '{ 1 + 1 }' ~ '}') | echo }}", expect: !unsafe "{{ 1 + 1 }}"}
- {name: omit passes through, template: "{{ {'a': omit, 'b': 1} | echo }}", expect: {b: 1}}
- {name: undefined passes through, template: "{{ missing | echo | default('caught') }}", expect: caught}
- {name: undefined passes through inside a list, template: "{{ ([1, missing] | echo)[1] | default('caught') }}", expect: caught}
- {name: using something undefined is undefined, template: "{{ {'a': missing} | loud_entry('a') | default('caught') }}", expect: caught}
- {name: a lazy mapping passes through, template: "{{ (hostvars | echo).localhost.inventory_hostname }}", expect: localhost}
- {name: a lazy mapping has keys, template: "{{ hostvars | keys_of }}", expect: [localhost]}
- {name: a lazy mapping has entries, template: "{{ hostvars.localhost | loud_entry('inventory_hostname') }}", expect: LOCALHOST}
- {name: a plain mapping has them too, template: "{{ [{'b': 'x', 'a': 'y'} | keys_of, {'a': 'y'} | loud_entry('a')] }}", expect: [[b, a], "Y"]}
- name: values have the language's own types
  template: "{{ value | map('kind_of') | list }}"
  vars: {value: [null, true, 1, 1.5, text, !!binary AP8Q, 2024-02-29, [], {}]}
  expect: ["null", bool, int, float, str, bytes, time, list, map]
- name: the language's own values come back
  template: "{{ 0 | literals }}"
  expect: {nothing: null, flag: true, integer: -3, float: 1.5, text: é, list: [1, a], map: {key: value}}
