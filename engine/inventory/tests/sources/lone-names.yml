all:
  hosts: h
  vars: x
  children: c
