printf '[My App]\ntitle=Mine\ndescription=Mine\nports=7000/tcp\n' >/etc/ufw/applications.d/mine
# The root has no kernel settings of its own to give ufw.
sed -i '/^IPT_SYSCTL=/d' /etc/default/ufw
