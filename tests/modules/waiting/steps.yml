ignore: [elapsed, start, end, delta]
steps:
  - name: an open port
    task: {wait_for: {port: 7000}}
  - name: what a port sends
    task: {wait_for: {port: 7000, search_regex: 'hello \d+'}}
    show: result.port | default
  - name: a closed port
    task: {wait_for: {port: 7001, state: stopped}}
  - name: text in a file
    task: {wait_for: {path: /case/listening, search_regex: '^(\w+) on port (?P<port>\d+)$'}}
  - name: a file that is gone
    task: {wait_for: {path: /case/lock, state: absent}}
  - name: connections that don't count
    task: {wait_for: {port: 7000, state: drained, exclude_hosts: [127.0.0.9], active_connection_states: [ESTABLISHED]}}
  - name: one that does
    task: {wait_for: {port: 7000, state: drained, timeout: 1}}
    fails: [msg]
  - name: text that never comes
    task: {wait_for: {path: /case/listening, search_regex: never, timeout: 1}}
    fails: [msg]
  - name: a host that is there
    task: {wait_for_connection: {}}
    show: result.failed
  - name: the controller is not restarted
    task: {reboot: {reboot_command: "false"}}
    fails: [msg, rebooted]
  - name: prompts are answered, in turn
    task:
      expect:
        command: sh -c 'for n in 1 2; do printf "Name? "; read -r a; echo "<$a>"; done; printf "Sure? "; read -r a </dev/tty; echo "$a in $PWD"'
        responses: {'Name\?': [ada, bob], (?i)sure: "yes"}
        chdir: /usr
  - name: echo
    task: {expect: {command: sh -c 'printf "Word:"; read -r a', responses: {"Word:": hi}, echo: true}}
  - name: too few answers
    task: {expect: {command: sh -c 'echo Q; read -r a; echo Q; read -r a', responses: {Q: [one]}}}
    fails: []
  - name: a program that fails
    task: {expect: {command: sh -c 'echo no; exit 3', responses: {}}}
    fails: [msg, stdout]
  - name: a prompt that has no answer
    task: {expect: {command: sh -c 'echo Q; read -r a', responses: {}, timeout: 1}}
    fails: [msg, stdout]
  - name: creates
    task: {expect: {command: "false", responses: {}, creates: /case}}
