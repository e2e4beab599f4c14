#!/bin/sh
ansible-playbook tasks.yml >/dev/null &
until [ -s started ]; do sleep 0.1; done
kill $!
wait $! || echo "ended: $?"
# A process that has ended has no command line, even before it is waited for.
while grep -qs sleep "/proc/$(cat started)/cmdline"; do sleep 0.1; done
ls
