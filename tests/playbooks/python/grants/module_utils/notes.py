def format_note(text):
    return f"# {text}\n"
