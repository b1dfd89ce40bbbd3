"""Entity labels as character offsets, the way that annotation tools export them."""
