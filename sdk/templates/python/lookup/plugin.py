import drover


@drover.lookup("my_plugin")
def greet(names: list[str], *, greeting: str) -> list[str]:
    return [f"{greeting}, {name}!" for name in names]
