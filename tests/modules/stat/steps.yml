ignore: [atime, ctime, mtime, dev, inode, blocks, block_size, disk_usage_bytes, version, attr_flags, attributes]
steps:
  - name: describes a file
    prepare: echo hello >a; chown daemon:54321 a; chmod 4750 a; ln -s a link; head -c 3000000 /dev/zero >large
    task: {stat: {path: /case/a}}
  - name: describes a link
    task: {stat: {path: link}}
  - name: follows it
    task: {stat: {path: /case/link, follow: true, checksum_algorithm: sha256, get_mime: false, get_attributes: false}}
  - name: sums a large file
    task: {stat: {path: /case/large, checksum_algorithm: md5}}
    show: result.stat.checksum
  - name: describes a device
    task: {stat: {path: /dev/null, get_selinux_context: true}}
  - name: finds nothing
    task: {stat: {path: /case/none}}
  - name: fails below a file
    task: {stat: {path: /case/a/b}, failed_when: false}
    show: '[result.stat | default(none), result.msg | default(none)]'
