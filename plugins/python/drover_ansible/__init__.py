"""What drover needs to run a Python plugin, apart from the API that the plugin imports."""
