- name: other arguments and keywords
  template: "{{ [1 | variadic, 1 | variadic(2, 3, flag=true, a=4)] }}"
  expect: [[1, [], false, {}], [1, [2, 3], true, { a: 4 }]]

- name: a name that the code lacks
  template: "{{ 1 | unregistered }}"
  error: the code doesn't register it

- name: an exception names the author's line
  template: "{{ 1 | crash }}"
  error: "at explode (plugin.ts:10:"

- name: a filter returns something
  vars:
    code: |
      undefined
  template: "{{ code | js }}"
  error: must return a value, not undefined

- name: a test returns a boolean
  vars:
    code: |
      1
  template: "{{ code is js }}"
  error: must return a boolean, not number

- name: a promise is an error
  vars:
    code: |
      (async () => 1)()
  template: "{{ code | js }}"
  error: promises are not supported

- name: anything may be thrown
  vars:
    code: |
      throw 7
  template: "{{ code | js }}"
  error: "uncaught exception: 7"

- name: console formats its values, and keeps what the top level printed
  verbosity: 1
  vars:
    code: |
      console.log('%s of', 1, { a: [value, 2n, 'b'] }); console.warn('mind'); 0
  template: "{{ code | js(missing) }}"
  expect: 0
  expect_output: ["loaded\n", "1 of {a: [[undefined: ", ', 2, "b"]}', "[WARNING]: mind"]

- name: random numbers differ between instances
  vars:
    code: |
      Math.random()
  template: "{{ lookup('js', code) != lookup('js', code) and 0 <= lookup('js', code) < 1 }}"
  expect: true

- name: text is encoded
  vars:
    code: |
      new TextEncoder().encode('é😀\ud800').toHex()
  template: "{{ code | js }}"
  expect: c3a9f09f9880efbfbd

- name: bad bytes are replaced
  vars:
    code: |
      new TextDecoder().decode(Uint8Array.fromHex('efbbbf61f09f62eda080c3a9ff'))
  template: "{{ code | js }}"
  expect: "a\uFFFDb\uFFFD\uFFFD\uFFFDé\uFFFD"

- name: or refused
  vars:
    code: |
      new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255))
  template: "{{ code | js }}"
  error: not UTF-8

- name: a character may span chunks
  vars:
    code: |
      const decoder = new TextDecoder();
      ['61f0', '9f98', '80'].map((hex) => decoder.decode(Uint8Array.fromHex(hex), { stream: true }))
  template: "{{ code | js }}"
  expect: [a, "", 😀]

- name: a misspelt event is an error
  callback: js
  env: { SDK_CODE: "({ hostResults() {} })" }
  tasks: [{ ping: {} }]
  error: there is no event 'hostResults'

- name: a class can hold the handlers
  callback: js
  env:
    SDK_CODE: |
      new (class {
        ids = [];
        taskStart({ task }) { this.ids.push(typeof task.id, task.role === undefined); }
        runEnd() { this.show([...this.ids, drover.display.columns(), drover.display.colored()]); }
        show(parts) { drover.display.line(parts.join(), { color: "green" }); }
      })()
  tasks: [{ ping: {} }]
  expect_output: ["number,true,,false\n"]
