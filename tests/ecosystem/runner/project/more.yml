- name: Included
  set_fact: {kept: "{{ inventory_hostname }}", cacheable: true}
