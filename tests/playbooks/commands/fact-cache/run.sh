#!/bin/sh
export ANSIBLE_CACHE_PLUGIN=jsonfile ANSIBLE_CACHE_PLUGIN_CONNECTION=facts
show() { ansible -i a, -c local a -m debug -a "msg={{ kept | default('none') }}"; }
keep() { ansible -i a, -c local a -m set_fact -a '{"cacheable": true, "kept": [1, "é"]}' >/dev/null; }
keep && ls facts && show
touch -d '2 days ago' facts/s1_a && ANSIBLE_CACHE_PLUGIN_TIMEOUT=0 show && show
keep && ansible -i a, a --flush-cache --list-hosts && show
cp written-by-ansible facts/s1_a && show
export ANSIBLE_CACHE_JSONFILE_PERSIST_METADATA=false
keep && tr -d ' \n' <facts/a && echo && show
