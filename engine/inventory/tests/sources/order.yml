all:
  hosts: {z: , y: }
  children:
    p: {children: {q: {hosts: {a: }}}, hosts: {b: }}
    r: {hosts: {y: , c: }}
