inspect: grep -hE '^(Name|Value|Flags)' /var/cache/debconf/config.dat /var/cache/debconf/passwords.dat | paste -s
steps:
  - name: answers a question
    task: {debconf: {name: toy, question: toy/host, vtype: string, value: 'a: b c'}}
  - name: changes an answer, as unseen
    task: {debconf: {pkg: toy, setting: toy/port, vtype: select, answer: '25', unseen: true}, diff: false}
  - name: takes a boolean
    task: {debconf: {name: toy, question: toy/on, vtype: boolean, value: true}}
  - name: takes a boolean as text
    task: {debconf: {name: toy, question: toy/on, vtype: boolean, value: 'FALSE'}}
  - name: takes a list
    task: {debconf: {name: toy, question: toy/parts, vtype: multiselect, value: [b, a]}}
  - name: takes the list as text
    task: {debconf: {name: toy, question: toy/parts, vtype: multiselect, value: 'b, a'}}
  - name: empties an answer
    task: {debconf: {name: toy, question: toy/host, vtype: string, value: ''}}
  - name: sets a password
    task: {debconf: {name: toy, question: toy/secret, vtype: password, value: open sesame}}
  - name: marks a question as seen
    task: {debconf: {name: toy, question: toy/port, vtype: seen, value: 'true'}}
  - name: only reads
    task: {debconf: {name: toy}}
  - name: refuses a number in a list
    task: {debconf: {name: toy, question: toy/parts, vtype: multiselect, value: [a, 1]}}
    fails: []
  - name: refuses a question without an answer
    task: {debconf: {name: toy, question: toy/host}}
    fails: [msg]
