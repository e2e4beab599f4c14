svnadmin create store
svn -q checkout file:///case/store work
mkdir work/trunk
echo one >work/trunk/file
svn -q add work/trunk
svn -q commit -m one work
svn -q copy -m branch file:///case/store/trunk file:///case/store/branch
echo two >work/trunk/file
svn -q commit -m two work
printf '[general]\nanon-access = none\npassword-db = passwd\n' >store/conf/svnserve.conf
printf '[users]\nreader = open sesame\n' >store/conf/passwd
svnserve --daemon --listen-host 127.0.0.1 --root /case/store
