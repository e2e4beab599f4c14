echo '{{ ansible_managed }}' >'100%Y.j2' && touch -d 2020-06-01 '100%Y.j2'
drover run localhost -m template -a 'src=100%Y.j2 dest=out' >/dev/null && cat out
