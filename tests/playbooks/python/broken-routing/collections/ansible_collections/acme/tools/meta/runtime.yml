plugin_routing:
  filter:
    old:
	redirect: acme.tools.new
