#!/bin/sh
script() { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
cat >listing <<'END'
{"web": {"hosts": ["a", "b"], "vars": {"sum": "{{ 1 + 1 }}"}, "children": ["edge"]}, "db": ["c"]}
END
# shellcheck disable=SC2016
script asked '[ "$1" = --list ] && cat listing || echo "{\"me\": \"$2\"}"'
ansible -i asked a -c local -m debug -a 'msg={{ [me, sum, groups.all, group_names] }}'
script failing 'exit 3'
script chatty 'echo hello'
ansible-inventory -i failing -i chatty -i asked --graph
ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED=1 ansible-inventory -i failing -i asked --graph || echo "any: $?"
ANSIBLE_INVENTORY_UNPARSED_FAILED=1 ansible-inventory -i failing --graph || echo "all: $?"
ANSIBLE_INVENTORY_ENABLED=advanced_host_list ansible -i 'w[1:3],' all --list-hosts
printf '[my-web]\na\n[1site:children]\nmy-web\n' >odd.ini
ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS=always ansible-inventory -i odd.ini --graph
