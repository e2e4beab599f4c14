import drover
from drover import fs


@drover.module("my_plugin")
def ensure(call: drover.Call, *, path: str, content: str) -> dict[str, object]:
    before = fs.read_text(path) if fs.exists(path) else None
    changed = before != content
    if changed and not call.check_mode:
        fs.replace(path, content, mode=0o644)
    result: dict[str, object] = {"changed": changed}
    if call.diff_mode:
        result["diff"] = {"before": before or "", "after": content}
    return result
