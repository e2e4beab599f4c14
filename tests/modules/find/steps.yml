steps:
  - name: lists a directory's files
    task: {find: {paths: /case/in}}
    show: &summary "[result.files | map(attribute='path') | sort, result.examined, result.msg, result.skipped_paths]"
  - name: goes down by a pattern
    task: {find: {paths: [/case/in/], patterns: '*.conf,*.txt', excludes: ['latin*'], recurse: true}}
    show: *summary
  - name: lists all but what is too deep, by links too
    task: {find: {paths: /case/in, file_type: any, hidden: true, recurse: true, depth: 2, follow: true}}
    show: *summary
  - name: lists links by a regular expression
    task: {find: {paths: /case/in, file_type: link, patterns: ['l.n'], use_regex: true}}
    show: *summary
  - name: goes by age and mode
    task: {find: {paths: /case/in, age: 52w, mode: 'u=rw'}}
    show: *summary
  - name: goes by size
    task: {find: {paths: /case/in, size: -1k, file_type: any}}
    show: *summary
  - name: reads lines that end in CRLF
    task: {find: {paths: /case/in, contains: 'key = \d$'}}
    show: *summary
  - name: reads to the end of a large file
    task: {find: {paths: /case/in, contains: need}}
    show: *summary
  - name: reads across lines
    task: {find: {paths: /case/in, contains: 'st\nkey', read_whole_file: true}}
    show: *summary
  - name: reads another encoding
    task: {find: {paths: /case/in, patterns: 'chinese*', recurse: true, contains: 你好, encoding: gbk}}
    show: *summary
  - name: skips a path with a file that it can't decode
    task: {find: {paths: /case/in/sub, contains: caf}}
    show: *summary
  - name: skips what is no directory
    task: {find: {paths: [/case/none, /case/in/a.conf]}}
    show: *summary
  - name: describes a file
    task: {find: {paths: /case/in, patterns: a.conf, get_checksum: true, limit: 1}}
    ignore: [atime, ctime, dev, inode, blocks, disk_usage_bytes, examined]
  - name: refuses a bad size
    task: {find: {paths: /case/in, size: big}}
    fails: [msg, size]
