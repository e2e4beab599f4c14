inspect: update-alternatives --query demo
steps:
  - name: needs a link for a new name
    task: {community.general.alternatives: {name: demo, path: /opt/pager/one}}
    fails: [msg]
  - name: installs with a subcommand
    task:
      community.general.alternatives:
        name: demo
        path: /opt/pager/one
        link: /opt/demo
        state: present
        slaves: [{name: demo.1, link: /opt/demo.1, path: /opt/pager/one.1}]
  - name: installs and selects
    task: {community.general.alternatives: {name: demo, path: /opt/pager/two, priority: 10}}
  - name: changes a priority, and lets priorities choose
    task: {community.general.alternatives: {name: demo, path: /opt/pager/two, priority: 20, state: auto}}
  - name: selects one that is installed
    task: {community.general.alternatives: {name: demo, path: /opt/pager/two}}
  - name: removes
    task: {community.general.alternatives: {name: demo, path: /opt/pager/two, state: absent}}
  - name: needs the path to exist
    task: {community.general.alternatives: {name: demo, path: /opt/pager/three}}
    fails: [msg]
