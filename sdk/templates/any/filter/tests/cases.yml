- name: it shouts
  template: "{{ 'hello' | my_plugin }}"
  expect: HELLO!

- name: it takes another mark
  template: "{{ 'hello' | my_plugin(mark='?') }}"
  expect: HELLO?

- name: it refuses empty text
  template: "{{ '' | my_plugin }}"
  error: there is nothing to shout
