#!/bin/sh
ansible-playbook tasks.yml <<'END' || echo "quit: $?"
p task.args
nonsense
task_vars['who'] = 'world'
redo
p result.msg
quit
END
