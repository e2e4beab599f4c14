class TestModule:
    def tests(self):
        return {"cheap": lambda price, limit=10: price < limit}
