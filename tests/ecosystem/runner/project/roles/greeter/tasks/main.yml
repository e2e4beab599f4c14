- name: Greet
  debug: {msg: "{{ greeting }} {{ inventory_hostname }}"}
