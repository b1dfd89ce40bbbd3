"""Files in and files out, alone or on Ray."""
