raise RuntimeError("the bundled one comes first")
