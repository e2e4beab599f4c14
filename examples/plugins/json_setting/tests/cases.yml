- name: it changes one value, and no other text
  files:
    app.json: &before |
      {
          "zone": 1.50, "big": 12345678901234567890123,
          "log": {
              "level": "info"
          },
          "name": "\u00e9"
      }
  module: json_setting
  args: {path: app.json, key: log.level, value: debug}
  expect_files:
    app.json: &after |
      {
          "zone": 1.50, "big": 12345678901234567890123,
          "log": {
              "level": "debug"
          },
          "name": "\u00e9"
      }
  expect: {changed: true, diff: {before: *before, after: *after, before_header: app.json, after_header: app.json}}

- name: it adds the objects on the way, in the file's layout
  files: {app.json: "{\r\n\t\"z\": 1e3\r\n}\r\n"}
  module: json_setting
  args: {path: app.json, key: a.b, value: {"y": "<é>", x: true}}
  expect_files:
    app.json: "{\r\n\t\"z\": 1e3,\r\n\t\"a\": {\r\n\t\t\"b\": {\r\n\t\t\t\"y\": \"<é>\",\r\n\t\t\t\"x\": true\r\n\t\t}\r\n\t}\r\n}\r\n"

- name: it fills an empty object, and a name may have a dot
  files: {app.json: '{"a":{ }}'}
  module: json_setting
  args: {path: app.json, key: 'a.font\.size', value: [12]}
  expect_files: {app.json: '{"a":{"font.size":[12]}}'}

- name: it makes the file
  module: json_setting
  args: {path: app.json, key: a, value: null}
  expect_files: {app.json: "{\n  \"a\": null\n}\n"}

- name: another spelling or order is no change
  files: {app.json: '{"a": {"x": 1.50, "y": 1e3}}'}
  module: json_setting
  args: {path: app.json, key: a, value: {"y": 1000, x: 1.5}}
  expect: {changed: false}

- name: large integers are told apart
  files: {app.json: '{"a": 9007199254740992}'}
  module: json_setting
  args: {path: app.json, key: a, value: 9007199254740993}
  expect_files: {app.json: '{"a": 9007199254740993}'}

- name: it removes a first key
  files: {app.json: '{"a": 1, "b": 2.0}'}
  module: json_setting
  args: {path: app.json, key: a, state: absent}
  expect_files: {app.json: '{"b": 2.0}'}

- name: it removes a last key
  files: {app.json: '{"a": 1, "b": 2}'}
  module: json_setting
  args: {path: app.json, key: b, state: absent}
  expect_files: {app.json: '{"a": 1}'}

- name: it removes an only key
  files: {app.json: '{"a": {"b": [1]}}'}
  module: json_setting
  args: {path: app.json, key: a.b, state: absent}
  expect_files: {app.json: '{"a": {}}'}

- name: it makes no file in order to remove a key
  module: json_setting
  args: {path: app.json, key: a, state: absent}
  expect: {changed: false}
  expect_files: {app.json: null}

- name: it doesn't overwrite what is on the way
  files: {app.json: '{"a": [1]}'}
  module: json_setting
  args: {path: app.json, key: a.b, value: 1}
  error: 'app.json: "a" is not an object'

- name: it refuses a key that is there twice
  files: {app.json: '{"a": 1, "a": 2}'}
  module: json_setting
  args: {path: app.json, key: a, value: 1}
  error: the top level has "a" twice

- name: it refuses what isn't JSON
  files: {app.json: '{"a": 1,}'}
  module: json_setting
  args: {path: app.json, key: a, value: 2}
  error: it isn't JSON
  expect_files: {app.json: '{"a": 1,}'}

- name: it refuses a value that JSON lacks
  module: json_setting
  args: {path: app.json, key: a, value: .inf}
  error: unsupported value
  expect_files: {app.json: null}

- name: it refuses an empty name
  module: json_setting
  args: {path: app.json, key: a..b, value: 1}
  error: has an empty name

- name: it needs a value
  module: json_setting
  args: {path: app.json, key: a}
  error: "missing: value"
