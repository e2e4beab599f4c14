import drover


@drover.filter("my_plugin")
def shout(text: str, mark: str = "!") -> str:
    if not text:
        raise drover.Error("there is nothing to shout")
    return text.upper() + mark
