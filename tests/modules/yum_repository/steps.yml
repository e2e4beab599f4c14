inspect: cd /etc/yum.repos.d && for file in *; do stat -c '%n %a' "$file"; cat "$file"; done
steps:
  - name: needs the directory
    task: {yum_repository: {name: main, description: Main, baseurl: 'file:///main'}}
    fails: [msg]
  - name: writes lists, booleans and numbers
    prepare: mkdir /etc/yum.repos.d
    task:
      yum_repository:
        name: main
        description: Main $releasever
        baseurl: ['file:///one', 'file:///two%20']
        gpgkey: file:///key
        excludepkgs: [apple, pear*]
        enabled: false
        validate_certs: true
        cost: 3
        proxy: ''
        mode: '0600'
  - name: drops the options that are no longer given
    task: {yum_repository: {name: main, description: Main, metalink: 'file:///link'}}
  - name: changes only the mode of a file that means the same
    prepare: |
      printf '# Note\n[DEFAULT]\ncost=1\n[z]\nName: Z\nbaseurl=u\n   v\n\n   w\nempty=\n\n[b]\nname=B\r\nbaseurl=u\n[y]\nq=1 # r\n' >/etc/yum.repos.d/shared.repo
    task: {yum_repository: {name: b, description: B, baseurl: u, file: shared, mode: '0640'}}
  - name: keeps the other sections
    task: {yum_repository: {name: b, description: C, baseurl: u, file: shared}}
  - name: removes a section
    task: {yum_repository: {name: z, file: shared, state: absent}}
  - name: removes the file with its last section
    task: {yum_repository: {name: main, state: absent}}
  - name: needs a URL
    task: {yum_repository: {name: main, description: Main}}
    fails: [msg]
  - name: leaves a file that it can't read
    prepare: echo 'cost=1' >/etc/yum.repos.d/main.repo
    task: {yum_repository: {name: main, description: Main, baseurl: u}}
    fails: []
