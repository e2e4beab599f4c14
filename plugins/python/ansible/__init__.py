"""drover's implementation of the API that Ansible's Python plugins import."""
