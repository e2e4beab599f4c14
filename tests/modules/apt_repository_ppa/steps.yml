uses: [signing-keys]
inspect: cd /etc/apt; cat /case/asked; grep -r . sources.list.d | sort; for file in $(find . -name '*.gpg' | sort); do echo $file; gpg --show-keys --with-colons $file 2>/dev/null | grep ^uid | cut -d':' -f10; done
steps:
  - name: adds an archive and its key
    task: {apt_repository: {repo: 'ppa:toys/stable-1.x', codename: noble, update_cache: false}}
  - name: takes the default archive, and a name for the file
    task: {apt_repository: {repo: 'ppa:toys', codename: noble, filename: toys, update_cache: false}}
  - name: removes an archive
    task: {apt_repository: {repo: 'ppa:toys/stable-1.x', codename: noble, state: absent, update_cache: false}}
  - name: fails for an unknown archive
    task: {apt_repository: {repo: 'ppa:nobody/none', codename: noble, update_cache: false}}
    fails: []
