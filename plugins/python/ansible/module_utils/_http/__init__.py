"""What `urls` is made of."""
