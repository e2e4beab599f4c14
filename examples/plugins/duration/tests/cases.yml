- name: it adds up the units
  template: "{{ ['1h30m', '2w 1s', '0s', 90] | map('seconds') | list }}"
  expect: [5400, 1209601, 0, 90]

- name: it refuses what is ambiguous, out of order or too large
  template: "{{ ['1h30', '30m1h', '', '1.5h', -1, '99999999999999999w'] | select('period') | list }}"
  expect: []

- name: it says how to write one
  template: "{{ 'soon' | seconds }}"
  error: "; write it as in '1h30m'"
