from ansible.module_utils.basic import AnsibleModule, missing_required_lib

try:
    import ctypes
except ImportError:
    ctypes = None

module = AnsibleModule({"token": {"no_log": True}})
if not ctypes:
    module.fail_json(msg=missing_required_lib("ctypes"))
module.exit_json(size=ctypes.sizeof(ctypes.c_int32), serial=2**70 + 1, token=module.params["token"])
