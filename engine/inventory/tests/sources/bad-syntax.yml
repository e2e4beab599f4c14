g:
  hosts:
	h:
