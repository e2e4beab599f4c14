ignore: [start, end, delta]
steps:
  - name: splits and expands its words
    task: {command: 'printf "%s|" "a b" $WORD ~ * ;', environment: {WORD: c d}}
  - name: takes words as they are
    task: {command: {argv: [echo, $HOME, 1], expand_argument_vars: false, strip_empty_ends: false}}
  - name: gives input
    task: {command: {cmd: cat -A, stdin: "a\nb"}}
  - name: runs until a file is there
    prepare: mkdir out
    task: {command: {cmd: touch made.1, chdir: /case/out, creates: made.*}}
  - name: runs while a file is there
    task: {command: rm /case/out/made.1 removes=/case/out/made.1}
  - name: warns of executable
    task: {command: {cmd: 'true', executable: /bin/bash}}
    show: result.warnings
  - name: fails with the exit code
    task: {command: sh -c 'echo out; echo err >&2; exit 3'}
    fails: [msg, stdout, stderr, cmd]
  - name: fails on a missing program
    task: {command: no-such-program --flag}
    fails: [msg, stdout, stderr, cmd]
  - name: fails on a missing directory
    task: {command: {cmd: 'true', chdir: /case/none}}
    fails: [msg, cmd]
  - name: needs a command
    task: {command: {chdir: /}}
    fails: [msg]
