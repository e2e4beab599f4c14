[g]
h
