from ansible.module_utils.basic import no_such_name

no_such_name()
