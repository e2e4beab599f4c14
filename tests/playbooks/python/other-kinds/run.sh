try() { "$@" 2>&1 | grep -m1 -A1 -i "doesn't run" | head -n1; }
play() { printf -- '- {hosts: all, gather_facts: false, tasks: [ping: ], %s}\n' "$1" >site.yml && try drover playbook -i a, site.yml; }

play 'connection: acme.tools.serial'
play 'connection: local, become: true, become_method: acme.tools.elevate'
play 'connection: local, vars: {ansible_shell_type: acme.tools.odd}'
play 'strategy: acme.tools.clever'
echo 'plugin: acme.tools.cloud' >cloud.yml && try drover inventory -i cloud.yml --list
ANSIBLE_CACHE_PLUGIN=acme.tools.store play 'connection: local'
mkdir vars_plugins && touch vars_plugins/mine.py && play 'connection: local'
