- name: new files are private
  vars:
    code: |
      const { fs } = drover;
      fs.write('a', 'x'); fs.replace('b', 'x'); fs.createDirectory('c');
      ['a', 'b', 'c'].map((path) => fs.stat(path).mode.toString(8))
  template: "{{ query('js', code)[0] }}"
  expect: ["600", "600", "700"]

- name: an open file
  vars:
    code: |
      const file = drover.fs.open('a', { read: true, write: true, create: true });
      file.write('hello'); file.setMode(0o640); file.setOwner({}); file.sync(); file.seek(1);
      [new TextDecoder().decode(file.read(2)), file.readToEnd().length, file.metadata().size, file.metadata().mode]
  template: "{{ query('js', code)[0] }}"
  expect: [el, 2, 5, 416]

- name: a closed file
  files: { a: x }
  vars:
    code: |
      const file = drover.fs.open('a'); file.close(); file.close(); file.read()
  template: "{{ query('js', code)[0] }}"
  error: is closed

- name: a file of several chunks
  vars:
    code: |
      drover.fs.write('a', 'é'.repeat(800000)); drover.fs.readText('a') === 'é'.repeat(800000)
  template: "{{ query('js', code)[0] }}"
  expect: true

- name: text must be UTF-8
  vars:
    code: |
      drover.fs.write('a', Uint8Array.of(255)); drover.fs.readText('a')
  template: "{{ query('js', code)[0] }}"
  error: is not UTF-8

- name: links and names
  files: { a: x }
  vars:
    code: |
      const { fs } = drover;
      fs.createSymlink('a', 'link'); fs.createHardLink('a', 'b'); fs.rename('b', 'c');
      const seen = [fs.readLink('link'), fs.stat('link', { follow: false }).kind, fs.stat('link').linkCount];
      fs.removeFile('c'); fs.createDirectory('d'); fs.removeDirectory('d');
      [...seen, fs.realPath('link').endsWith('/a'), !fs.find('c'), !fs.find('d'), fs.canAccess('a', { read: true })]
  template: "{{ query('js', code)[0] }}"
  expect: [a, symlink, 2, true, true, true, true]

- name: modes, owners and times
  files: { a: x }
  vars:
    code: |
      const { fs } = drover;
      fs.setMode('a', 0o604); fs.setOwner('a', { uid: fs.stat('a').uid }); fs.setTimes('a', { modified: new Date(1500) });
      [fs.stat('a').mode, fs.stat('a').modified.getTime(), fs.fileSystemUsage('a').blockSize > 0]
  template: "{{ query('js', code)[0] }}"
  expect: [388, 1500, true]

- name: attributes of a missing file
  vars:
    code: |
      const { fs } = drover;
      [
        () => fs.inodeFlags('no'), () => fs.setInodeFlags('no', 0), () => fs.listExtendedAttributes('no'),
        () => fs.getExtendedAttribute('no', 'user.a'), () => fs.setExtendedAttribute('no', 'user.a', 'b'),
      ].map((call) => { try { return call(); } catch (error) { return error.kind; } })
  template: "{{ query('js', code)[0] }}"
  expect: [not-found, not-found, not-found, not-found, not-found]

- name: names that drover makes
  vars:
    code: |
      const { fs } = drover;
      [fs.stat(fs.scratchDirectory()).kind, /(^|[/])[.]/.test(fs.temporaryPath('a')), fs.backupPath('a').at(-1)]
  template: "{{ query('js', code)[0] }}"
  expect: [directory, true, "~"]

- name: a failed rename names both paths
  vars:
    code: |
      drover.fs.rename('no', 'b')
  template: "{{ query('js', code)[0] }}"
  error: '"no" -> "b"'

- name: a mode is a number
  vars:
    code: |
      drover.fs.write('a', 'x', '0644')
  template: "{{ query('js', code)[0] }}"
  error: a mode must be a number, not string
  expect_files: { a: null }

- name: a number doesn't wrap around
  vars:
    code: |
      drover.fs.setOwner('a', { uid: 2 ** 32 })
  template: "{{ query('js', code)[0] }}"
  error: must be from 0 to 4294967295

- name: an unknown option is an error
  vars:
    code: |
      drover.process.run('sh', [], { cwd: 'd' })
  template: "{{ query('js', code)[0] }}"
  error: there is no option 'cwd'

- name: a program's surroundings
  files: { d/a: file }
  vars:
    code: |
      const options = { directory: 'd', environment: { SDK_WORD: 'é' }, stdin: 'in ' };
      const output = drover.process.run('sh', ['-c', 'cat - a; printf $SDK_WORD >&2; exit 3'], options);
      [output.status, output.stdout, output.stderr, output.stderrBytes.length]
  template: "{{ query('js', code)[0] }}"
  expect: [3, in file, é, 2]

- name: the clock
  vars:
    code: |
      const { clock, random } = drover;
      const start = clock.monotonic(); clock.sleep(20);
      [clock.monotonic() - start >= 20, Math.abs(clock.now() - Date.now()) < 5000,
        typeof clock.localZone().secondsEast, random.bytes(3).length]
  template: "{{ query('js', code)[0] }}"
  expect: [true, true, number, 3]

- name: what is granted
  env: { SDK_WORD: x }
  vars:
    code: |
      [drover.env.all(), drover.vars.names().includes('code'), drover.vars.get('open_no') === undefined]
  template: "{{ query('js', code)[0] }}"
  expect: [{ SDK_WORD: x }, false, true]

- name: the project
  files: { files/a: "<word>\n" }
  vars:
    code: |
      const { project } = drover;
      const options = { variables: { word: 'hi' }, variable: { start: '<', end: '>' }, newline: 'crlf' };
      const path = project.findFile('files', 'a');
      [project.renderFile(path, options), project.readFile(path).length, path.startsWith(project.baseDirectory()),
        project.matchHosts('localhost'), typeof project.taskAction()]
  template: "{{ query('js', code)[0] }}"
  expect: ["hi\r\n", 7, true, [localhost], string]

- name: a file that the project lacks
  vars:
    code: |
      drover.project.findFile('files', 'no')
  template: "{{ query('js', code)[0] }}"
  error: files/no

- name: the system
  module: js
  args:
    code: |
      const { system } = drover;
      ({ seen: [typeof system.kernel().nodeName, Array.isArray(system.identity().groups), system.findGroup(0).gid,
        system.findUser('root').uid, system.findUser(4000000123) === undefined] })
  expect: { seen: [string, true, 0, 0, true] }

- name: attachments
  module: js_controller
  args:
    code: |
      drover.target.reconnect();
      const code = "({ text: new TextDecoder().decode(drover.attachments.open('note').readToEnd()) })";
      drover.target.runModule('js', { code }, { note: 'héllo' })
  expect: { text: héllo }

- name: a module returns an object
  module: js
  args:
    code: |
      []
  error: must return a plain object, not Array

- name: an id above 2^31 arrives whole, where this user may give files away
  files: { a: x }
  vars:
    code: |
      const { fs } = drover;
      const isRoot = fs.stat('a').uid === 0;
      if (isRoot) fs.setOwner('a', { uid: 4000000123 });
      !isRoot || fs.stat('a').uid === 4000000123
  template: "{{ query('js', code)[0] }}"
  expect: true
