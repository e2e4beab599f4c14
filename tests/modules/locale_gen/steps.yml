# In check mode Ansible never reports a change and drover does, so the steps that make one run for real.
inspect: cat /etc/locale.gen; locale -a | grep '^de_\|^nl_'
steps:
  - name: leaves one that is there
    task: {community.general.locale_gen: {name: C.UTF-8}}
  - name: makes one that is listed and one that is not
    task: {community.general.locale_gen: {name: [de_DE, nl_NL]}, check_mode: false}
  - name: removes one
    task: {community.general.locale_gen: {name: de_DE, state: absent}, check_mode: false}
  - name: refuses unknown ones
    task: {community.general.locale_gen: {name: [xx_XX, de_DE, yy]}}
    fails: [msg]
