plugin: constructed
leading_separator: false
compose:
  next_port: port + 1
  from_file: colour | upper
use_vars_plugins: true
groups:
  high-ports: next_port > 1000
  both: "'edge' in group_names and 'web' in group_names"
keyed_groups:
  - {key: zones, prefix: zone, parent_group: zones}
  - {key: tags, prefix: tag, default_value: none}
  - {key: tags, separator: X, trailing_separator: false}
  - {key: "inventory_hostname[0]"}
