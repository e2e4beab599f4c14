printf '# limits\n\n*  soft  core 0\nalice hard nofile 1024 # old note\n@staff - nproc unlimited\nodd line\nbob - nice 5' >/etc/security/limits.conf
chmod 640 /etc/security/limits.conf
