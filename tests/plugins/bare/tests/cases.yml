- name: it counts bytes
  template: "{{ ['', 'abc', 'é'] | map('bare_length') | list }}"
  expect: [0, 3, 2]

- name: lengths of each width, and memory that grows
  template: "{{ ['x' * 24, 'x' * 256, 'x' * 300000] | map('bare_length') | list }}"
  expect: [24, 256, 300000]

- name: it refuses a number
  template: "{{ 5 | bare_length }}"
  error: bare_length needs text

- name: it refuses an argument
  template: "{{ 'a' | bare_length(1) }}"
  error: bare_length takes no arguments

- name: it refuses a keyword
  template: "{{ 'a' | bare_length(unit=1) }}"
  error: bare_length takes no arguments
