from ansible.module_utils.basic import AnsibleModule

from ..module_utils.old_words import GREETING

AnsibleModule({}).exit_json(said=GREETING)
