import os
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.notes import format_note


def main():
    arguments = {"path": {"type": "path", "required": True}, "text": {}, "token": {"no_log": True}}
    module = AnsibleModule(arguments, add_file_common_args=True, supports_check_mode=True)
    path, wanted = module.params["path"], format_note(module.params["text"])
    changed = not os.path.exists(path) or Path(path).read_text() != wanted
    if changed and not module.check_mode:
        draft = Path(module.tmpdir, "draft")
        draft.write_text(wanted)
        module.atomic_move(str(draft), path)
    if os.path.exists(path):
        changed = module.set_fs_attributes_if_different(module.load_file_common_arguments(module.params), changed)
    _, echoed, _ = module.run_command([module.get_bin_path("echo"), module.params["token"] or "none"])
    module.exit_json(changed=changed, echoed=echoed.strip())


if __name__ == "__main__":
    main()
