open: 1
secret: !vault |
  $ANSIBLE_VAULT;1.1;AES256
  3031
