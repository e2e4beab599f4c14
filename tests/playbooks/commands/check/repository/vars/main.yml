motto: "{{ 'a' | shout }}"
