# command and shell: arguments, input, creates and removes, failures and check mode.
- hosts: localhost
  gather_facts: false
  tasks:
    - ping: { data: hello }
      register: pinged
    - command: printf '%s|' "a b" $WORD '#c' $NO_SUCH_VARIABLE
      environment: { WORD: "x y" }
      register: words
    - command: { argv: [echo, $WORD], expand_argument_vars: false }
      environment: { WORD: x }
      register: literal
    - command: { cmd: cat, stdin: "a\n", strip_empty_ends: false }
      register: piped
    - shell: mkdir d && touch d/made.txt; echo out; echo err >&2; exit 3
      register: broken
      ignore_errors: true
    - command: ls creates=made.* chdir=d
      register: created
    - command: ls removes=made.* chdir=d
      register: removed
    - command: touch d/never
      check_mode: true
      register: unknown
    - command: touch d/never creates=d/never
      check_mode: true
    - command: no-such-program
      register: missing
      ignore_errors: true
    - command: pwd chdir=nowhere
      register: lost
      ignore_errors: true
    - assert:
        quiet: true
        that:
          - pinged.ping == 'hello'
          - words.stdout == 'a b|x y|#c|$NO_SUCH_VARIABLE|'
          - words.cmd[3] == '$WORD' and words.rc == 0 and words.msg == ''
          - words.delta is match('0:00:\d\d\.\d{6}$') and words.start <= words.end
          - literal.stdout == '$WORD'
          - piped.stdout | length == 3
          - broken.rc == 3 and broken.stdout_lines == ['out'] and broken.stderr == 'err' and broken is changed
          - broken.msg == 'The command exited with a non-zero return code.'
          - created.stdout == 'skipped, since made.* exists'
          - removed.stdout == 'made.txt'
          - unknown is skipped and unknown.rc == 0 and (playbook_dir ~ '/d/never') is not exists
          - missing.rc == 2 and missing.msg == 'Error executing command.'
          - lost.msg == 'Unable to change directory before execution.'
