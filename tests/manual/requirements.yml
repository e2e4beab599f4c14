roles:
  - {name: motd, src: vendor/motd}
