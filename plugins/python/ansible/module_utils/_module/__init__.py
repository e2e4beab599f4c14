"""The layers of `AnsibleModule`, each building on the one before: results, commands, labels, attributes, files.

Their own helper methods start with two underscores, so that a plugin's subclass can't override one by accident.
"""
