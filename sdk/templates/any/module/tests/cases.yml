# Each case also runs in check mode first, and a second time afterwards, when nothing may change.

- name: it makes the file
  module: my_plugin
  args: {path: greeting.txt, content: hello}
  expect: {changed: true}
  expect_files: {greeting.txt: hello}

- name: it replaces other text
  files: {greeting.txt: goodbye}
  module: my_plugin
  args: {path: greeting.txt, content: hello}
  expect: {changed: true, diff: {before: goodbye, after: hello}}
  expect_files: {greeting.txt: hello}

- name: it needs a path
  module: my_plugin
  args: {content: hello}
  error: "missing required arguments: path"
