- {name: a cycle, template: "{{ 'cycle' | misuse }}", error: holds itself}
- {name: a cycle that is kept, template: "{{ 'kept cycle' | misuse }}", error: holds itself}
- {name: text that isn't UTF-8, template: "{{ 'surrogate' | misuse }}", error: "aren't UTF-8"}
- {name: a message that isn't UTF-8, template: "{{ 'message' | misuse }}", error: "bad \uFFFD byte"}
- {name: an index past the end, template: "{{ 'index' | misuse }}", error: a list of 0 has no item 3}
- {name: a malformed time, template: "{{ 'time' | misuse }}", error: ISO 8601}
- {name: an integer that doesn't fit, template: "{{ 'range' | misuse }}", error: 64 bits}
- {name: releasing what isn't kept, template: "{{ 'release' | misuse }}", error: only what drover_keep returned}
- {name: no result, template: "{{ 'nothing' | misuse }}", error: returned a NULL pointer}
- {name: a NUL in a C string, vars: {text: "a\0b"}, template: "{{ text | misuse }}", error: "'name': the text holds a NUL"}
- {name: a name that isn't registered, template: "{{ 1 | unregistered }}", error: "the code doesn't register it"}

- {name: other arguments, template: "{{ 1 | gather(2, 3, last=4, more=5) }}", expect: [1, [2, 3], 4, {more: 5}]}
- {name: no other arguments, template: "{{ 1 | gather }}", expect: [1, [], null, {}]}
- {name: an error can be taken, template: "{{ [[1] | fall_back, ['a'] | fall_back] }}", expect: [fallback, a]}
- {name: a marker can't, template: "{{ [missing] | fall_back | default('undefined') }}", expect: undefined}
- {name: small and large maps, template: "{{ [5 | numbered, 100000 | numbered] }}", expect: [[4, 8], [99999, 4999949998]]}
- {name: kept values are whole, vars: {value: &value [1.5, -1, é, {a: [true]}, 2024-02-29]}, template: "{{ value | keep }}", expect: *value}
- {name: a lazy mapping can be kept, template: "{{ (hostvars.localhost | keep).inventory_hostname }}", expect: localhost}
- name: 500 calls with 100 kB each leak nothing
  template: "{% set last = (['x' * 100000] * 500) | map('churn') | list | last %}{{ [last.calls, last.size < 4] }}"
  expect: [500, true]

- name: files and programs
  module: files
  args: {path: made}
  expect: {read: cde, mode: 416, closed: true, link: file, modified: 1000, run: [3, in abcdef, word], not_empty: true}
- {name: attachments, files: {files/a: streamed}, module: attached, expect: {bytes: given, file: streamed}}
- name: nothing is written while an error is pending
  files: {a: old}
  module: write_after_error
  args: {path: a}
  error: the map has no key 'absent'
  expect_files: {a: old}

- name: kept values and files last, and every failure is shown
  callback: journal
  tasks: [{name: one, debug: {}}, {name: two, debug: {}}]
  error: failed at one
  expect_output: [failed at two, <one><two>]
  expect_files: {journal: onetwo}
