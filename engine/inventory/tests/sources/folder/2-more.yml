web: {hosts: {a: , b: {x: 2}}}
