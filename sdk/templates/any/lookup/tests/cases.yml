- name: it greets each term
  template: "{{ query('my_plugin', 'Ada', 'Linus') }}"
  expect: ["Hello, Ada!", "Hello, Linus!"]

- name: it takes another greeting
  template: "{{ lookup('my_plugin', 'Ada', greeting='Hi') }}"
  expect: Hi, Ada!

- name: ansible.cfg can set the greeting
  files:
    ansible.cfg: |
      [my_plugin_lookup]
      greeting = Welcome
  template: "{{ lookup('my_plugin', 'Ada') }}"
  expect: Welcome, Ada!
