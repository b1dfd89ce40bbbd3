"""What we know of each language: data files, and pure functions over them."""
