a: "{{ b }}-one"
b: file
