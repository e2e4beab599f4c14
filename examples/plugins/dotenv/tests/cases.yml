- name: it reads a key
  files: {.env: "DATABASE_URL=postgres://db/app?ssl=true\n"}
  template: "{{ lookup('dotenv', 'DATABASE_URL') }}"
  expect: postgres://db/app?ssl=true

- name: comments, spaces and export
  files:
    .env: |
      # A comment

      export A = one two  # a comment
      B=colour#fff
      C= # nothing
      D=first
      D=last
      export=5
  template: "{{ query('dotenv', 'A', 'B', 'C', 'D', 'export') }}"
  expect: [one two, "colour#fff", "", last, "5"]

- name: quotes
  files:
    .env: |
      A='a\n # ${B}' # a comment
      B="a\n\"b\" \\n \${C} \d"
      C="two
      lines"
      D=""
  template: "{{ query('dotenv', 'A', 'B', 'C', 'D') }}"
  expect: ['a\n # ${B}', "a\n\"b\" \\n ${C} \\d", "two\nlines", ""]

- name: a file from Windows
  files: {.env: "\uFEFFA=é\r\nB='2'\r\nC=3"}
  template: "{{ query('dotenv', 'A', 'B', 'C') }}"
  expect: [é, "2", "3"]

- name: another file, and a default for what it lacks
  files: {config/live.env: "A=\n"}
  template: "{{ query('dotenv', 'A', 'B', file='config/live.env', default=0) }}"
  expect: ["", 0]

- name: a missing key
  files: {.env: "A=1\n"}
  template: "{{ lookup('dotenv', 'B') }}"
  error: doesn't set B

- name: a missing file is an error even with a default
  template: "{{ lookup('dotenv', 'A', default='x') }}"
  error: No such file or directory

- name: a malformed line has its number
  files: {.env: "A='two\nlines'\nno equals sign\n"}
  template: "{{ lookup('dotenv', 'A') }}"
  error: line 3 of

- name: an open quote is malformed
  files: {.env: "A=1\nB= \"open\nC=3\n"}
  template: "{{ lookup('dotenv', 'A') }}"
  error: line 2 of

- name: a reference is refused
  files: {.env: "A=${HOME}/app\n"}
  template: "{{ lookup('dotenv', 'A') }}"
  error: A refers to a variable
