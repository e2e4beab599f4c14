class FilterModule:
    def filters(self):
        return {"upper": lambda text: "own"}
