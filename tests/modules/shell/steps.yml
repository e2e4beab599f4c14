ignore: [start, end, delta]
steps:
  - name: runs a pipeline
    task: {shell: "echo a b | tr ' ' '\\n'\necho $0 >&2\n"}
  - name: takes another shell, a directory and input
    task: {shell: {cmd: 'echo ${BASH:+bash} $PWD; cat -A', executable: /bin/bash, chdir: /etc, stdin: a, stdin_add_newline: false}}
  - name: finds the shell on PATH
    task: {shell: {cmd: 'echo ${BASH:+bash}', executable: bash}}
  - name: runs until a file is there
    task: {shell: echo >/case/made creates=/case/made}
  - name: reports a signal
    task: {shell: kill -9 $$}
    fails: [msg]
  - name: refuses to expand variables itself
    task: {shell: {cmd: 'true', expand_argument_vars: false}}
    fails: [msg]
