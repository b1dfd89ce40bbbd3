"""How a trained network learns from more data, and keeps what it knew."""
