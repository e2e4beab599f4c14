import sys

from ansible.module_utils.basic import AnsibleModule

AnsibleModule({}).exit_json(is_sandboxed=sys.maxsize < 2**32)
