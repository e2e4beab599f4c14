from pathlib import Path


def word():
    return Path(__file__).with_name("word.txt").read_text().strip()
