galaxy_info: {namespace: acme, role_name: motd, author: acme}
