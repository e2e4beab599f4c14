path: {{ home }}/bin
