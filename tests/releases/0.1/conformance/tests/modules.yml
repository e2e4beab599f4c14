- {name: a new file is private, module: put, args: {dest: a, content: é}, expect: {changed: true, mode: 384, diff: {before: "", after: é}}, expect_files: {a: é}}
- {name: a replaced file keeps its mode, files: {a: old}, module: put, args: {path: a, content: new}, expect: {changed: true, mode: 420}, expect_files: {a: new}}
- {name: no change, files: {a: same}, module: put, args: {path: a, content: same}, expect: {changed: false}}
- name: arguments are checked and converted
  module: report
  args: {value: {b: [1.5, null], a: true}, count: "5"}
  expect: {changed: false, arguments: {value: {b: [1.5, null], a: true}, count: 5}, diff_mode: true, user: root}
- {name: a failure keeps its keys, module: give_up, error: it gave up, expect: {rc: 3, msg: it gave up}}
- {name: a write that is not requested, module: trespass, args: {path: a}, error: was denied, expect_files: {a: null}}
- {name: a write that is not granted, trusted: false, module: put, args: {path: a, content: x}, error: a, expect_files: {a: null}}
- {name: a controller half, module: relay, args: {path: a, content: quiet}, expect: {changed: true}, expect_files: {a: QUIET}}
