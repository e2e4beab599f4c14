- block:
    - include_role: {name: server}
      vars: {number: "{{ item.number }}", scheme: "{{ item.scheme }}", owner: "{{ item.owner }}"}
  rescue:
    - debug: {msg: "{{ ansible_failed_result.argument_errors | length }} error"}
