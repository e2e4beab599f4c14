uses: [apt-repository]
inspect: dpkg --get-selections
steps:
  - name: holds a package
    task: {dpkg_selections: {name: toy, selection: hold}}
  - name: lets it go
    task: {dpkg_selections: {name: toy, selection: install}, diff: false}
  - name: marks it for purging
    task: {dpkg_selections: {name: 'toy:all', selection: purge}}
  - name: refuses a package that isn't installed
    task: {dpkg_selections: {name: offered, selection: hold}}
    fails: [msg]
