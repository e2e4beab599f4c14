- hosts: localhost
  gather_facts: false
  ignore_errors: true
  tasks:
    - set_stats: {data: {number: 1, fraction: 1.5}}
    - set_stats: {data: {number: text, fraction: 1}}
    - set_stats: {data: {number: 100}}
      failed_when: true
    - set_stats: {data: {not-a-name: 1}}
    - set_stats: {data: text}
    - set_stats: {data: {number: 100}, per_hosts: true}
    - set_stats: {data: {number: 100}, per_host: maybe}
    - set_stats: {data: {}, per_host: true}
