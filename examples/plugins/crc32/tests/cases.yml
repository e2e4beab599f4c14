# The numbers are from Python's zlib.crc32.

- name: the standard check value
  template: "{{ '123456789' | crc32 }}"
  expect: 3421780262

- name: empty text, UTF-8, a NUL and bytes
  vars: {inputs: ["", é, "a\0b", !!binary AP8Q]}
  template: "{{ inputs | map('crc32') | list }}"
  expect: [0, 235179326, 367556721, 1909601284]

- name: a number has no checksum
  template: "{{ 5 | crc32 }}"
  error: expected text or bytes, not an integer

- name: hosts are spread over the hour
  template: "{{ ['web1', 'web2', 'db1'] | map('shard', 60) | list }}"
  expect: [17, 47, 5]

- name: there must be a bucket
  template: "{{ 'web1' | shard(count=0) }}"
  error: count must be at least 1

- name: the count is a number
  template: "{{ 'web1' | shard('60') }}"
  error: "'count': expected an integer, not text"
