inspect: cat /run/calls; printf '' >/run/calls; grep -rs . /etc/modules-load.d /etc/modprobe.d | sort
steps:
  - name: loads with parameters
    task: {community.general.modprobe: {name: net-thing, params: 'a=1 b="2 3"'}}
  - name: leaves one that is built in
    task: {community.general.modprobe: {name: inside}}
  - name: makes it last
    prepare: printf 'options net-thing old=1\noptions other a=1\n' >/etc/modprobe.d/site.conf
    task: {community.general.modprobe: {name: net-thing, params: a=1 b=2, persistent: present}}
  - name: drops its parameters
    task: {community.general.modprobe: {name: net-thing, persistent: present}}
  - name: unloads for good
    task: {community.general.modprobe: {name: net-thing, state: absent, persistent: absent}}
  - name: fails if modprobe does
    task: {community.general.modprobe: {name: missing}}
    fails: [msg, name, state]
