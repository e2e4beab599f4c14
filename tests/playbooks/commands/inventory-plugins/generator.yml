plugin: ansible.builtin.generator
use_extra_vars: true
hosts:
  name: "{{ site }}_{{ app }}_{{ stage }}"
  parents:
    - name: "{{ app }}"
      vars: {application: "{{ app }}"}
      parents: [name: apps]
layers: {app: [web, api], stage: [dev, prod]}
