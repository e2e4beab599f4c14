g:
  hosts:
    h[1:2]:22: {a: 1}
  var: {a: 1}
k: 1
l:
