- name: integers are numbers while that is exact
  vars:
    code: |
      value.map((item) => typeof item)
    value: [9007199254740991, -9007199254740991, 9007199254740992, -9007199254740992]
  template: "{{ code | js(value) }}"
  expect: [number, number, bigint, bigint]

- name: a number goes back as an integer if it is a whole and exact one
  vars:
    code: |
      [value * 2, new drover.Float(value * 2), Math.round(-0.2), 2 ** 53, 5n]
  template: "{{ code | js(2.0) | string }}"
  expect: "[4, 4.0, 0, 9007199254740992.0, 5]"

- name: a map with other keys is a Map
  vars:
    code: |
      [value.get(80), value.get('80')]
    value: { 80: a, "80": b }
  template: "{{ code | js(value) }}"
  expect: [a, b]

- name: keys like integers keep their order through changes
  vars:
    code: |
      value['1'] = 0; delete value.z; [Object.keys(value), JSON.stringify(value)]
    value: { z: 1, "10": 2, a: 3, "9": 4 }
  template: "{{ code | js(value) }}"
  expect: [["10", a, "9", "1"], '{"10":2,"a":3,"9":4,"1":0}']

- name: __proto__ is only a key
  vars:
    code: |
      [Object.keys(value), 'a' in value]
    value: { __proto__: { a: 1 } }
  template: "{{ code | js(value) }}"
  expect: [[__proto__], false]

- name: an undefined property is left out
  vars:
    code: |
      ({ a: undefined, b: null })
  template: "{{ code | js }}"
  expect: { b: null }

- name: times convert
  vars:
    code: |
      [value.toDate().getTime(), new Date(1500)]
    value: 1970-01-01T00:00:02
  template: "{{ code | js(value) }}"
  expect: [2000, 1970-01-01T00:00:01.5+00:00]

- name: a cycle is an error
  vars:
    code: |
      const list = []; list.push({ list }); list
  template: "{{ code | js }}"
  error: contains itself

- name: a value may appear twice
  vars:
    code: |
      const list = [1]; [list, list]
  template: "{{ code | js }}"
  expect: [[1], [1]]

- name: depth is limited
  vars:
    code: |
      let list = []; for (let n = 0; n < 5000; n++) list = [list]; list
  template: "{{ code | js }}"
  error: nested more than 200 deep

- name: a Set can't cross
  vars:
    code: |
      [new Set()]
  template: "{{ code | js }}"
  error: type Set can't be passed

- name: an undefined item can't cross
  vars:
    code: |
      [undefined]
  template: "{{ code | js }}"
  error: type undefined can't be passed

- name: a huge integer crosses
  vars:
    code: |
      -(2n ** 200n)
  template: "{{ code | js == -(2 ** 200) }}"
  expect: true

- name: half a character can't cross
  vars:
    code: |
      '\ud800'
  template: "{{ code | js }}"
  error: surrogate

- name: a key is a scalar
  vars:
    code: |
      new Map([[[], 1]])
  template: "{{ code | js }}"
  error: key can't be of type Array

- name: testing an undefined entry is undefined
  vars:
    code: |
      value.a ? 'yes' : 'no'
  template: "{{ code | js({'a': missing}) | default('caught') }}"
  expect: caught

- name: comparing an undefined item is undefined
  vars:
    code: |
      value.includes(2)
  template: "{{ code | js([1, missing]) | default('caught') }}"
  expect: caught

- name: an undefined entry of a Map is too
  vars:
    code: |
      !value.get(1)
  template: "{{ code | js({1: missing}) | default('caught') }}"
  expect: caught

- name: a Map passes a marker along
  vars:
    code: |
      value
  template: "{{ (code | js({1: missing, 2: 'b'}))[2] }}"
  expect: b

- name: other entries can be read
  vars:
    code: |
      value.b
  template: "{{ code | js({'a': missing, 'b': 1}) }}"
  expect: 1

- name: a marker can be told apart
  vars:
    code: |
      value instanceof drover.Marker && value.kind
  template: "{{ code | js(missing) }}"
  expect: undefined

- name: a marker is no text
  vars:
    code: |
      'a' + value
  template: "{{ code | js(missing) | default('caught') }}"
  expect: caught

- name: omit can be told apart
  vars:
    code: |
      value === drover.omit
  template: "{{ code | js(omit) }}"
  expect: true

- name: a lazy mapping reads as an object
  vars:
    code: |
      ['localhost' in value, 'other' in value, value.other === undefined, Object.entries(value).length]
  template: "{{ code | js(hostvars) }}"
  expect: [true, false, true, 1]

- name: a lazy mapping is read-only
  vars:
    code: |
      value.a = 1
  template: "{{ code | js(hostvars) }}"
  error: read-only

- name: a lazy mapping lasts for one call
  vars:
    code: |
      (globalThis.kept ??= value).localhost.inventory_hostname
  template: "{{ [code | js(hostvars), code | js(hostvars)] }}"
  error: kept from an earlier call

- name: a day must exist
  vars:
    code: |
      new drover.Timestamp('2023-02-29')
  template: "{{ code | js }}"
  error: is not a date or a time

- name: maps may be nested as deep as drover allows by default
  template: "{% set box = namespace(value=1) %}{% for _ in range(98) %}{% set box.value = {'a': box.value} %}{% endfor %}{{ 'value' | js(box.value) == box.value }}"
  expect: true
