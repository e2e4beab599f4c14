g:
  hosts:
    1:
