from drover_ansible.running import unsupported


class ConnectionBase:
    """Collections import it in code that their other plugins share."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise unsupported("connection plugins")
