class TestModule:
    def tests(self):
        return {"odd": lambda number: True}
