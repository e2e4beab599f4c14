roles:
  - {name: motd, src: motd.tar.gz}
