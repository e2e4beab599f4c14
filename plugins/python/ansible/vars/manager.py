from drover_ansible.running import unsupported


class VariableManager:
    """Plugins import it, but the variables are the engine's."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise unsupported("`VariableManager` in a Python plugin")
