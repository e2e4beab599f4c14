from ansible.module_utils.basic import AnsibleModule

AnsibleModule({}).exit_json(ansible_facts={"origin": "the settings"})
