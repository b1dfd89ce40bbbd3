"""Hide the people, places and contact details of a text."""
