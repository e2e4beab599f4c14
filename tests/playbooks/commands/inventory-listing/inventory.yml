all:
  vars: {region: north, url: "https://{{ region }}"}
  hosts: {solo: {raw: !unsafe "{{ x }}", day: 2020-01-02}, bare: }
  children:
    web:
      vars: {ansible_group_priority: 3}
      hosts: {"w2:2222": {weights: [1.5, {k: é}]}, w1: }
      children: {edge: {hosts: {w1: , e1: }}, empty: }
    db: {hosts: {w1: {text: "yes"}}, vars: {engine: pg}}
