mkdir -p /opt/pager
touch /opt/pager/one /opt/pager/two /opt/pager/one.1
