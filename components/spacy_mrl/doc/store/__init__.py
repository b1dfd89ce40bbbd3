"""How a Doc holds its morphemes, and keeps them in step with its tokens."""
