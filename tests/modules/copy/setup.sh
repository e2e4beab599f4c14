mkdir -p out files
echo one >files/one.txt
chmod 751 files/one.txt
printf 'a\0b' >files/binary
head -c 3000000 /dev/zero | tr '\0' x >files/large
