g:
  hosts:
    - a
