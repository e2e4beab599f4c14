mkdir -p files/parts/sub
echo one >files/parts/10-a.conf
printf two >files/parts/20-b.conf
: >files/parts/25-empty.conf
printf three >files/parts/30-c.txt
echo hidden >files/parts/.hidden
