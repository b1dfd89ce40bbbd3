"""Run trained pipelines over files, here or on a Ray cluster, and export them."""
