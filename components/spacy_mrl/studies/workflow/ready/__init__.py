"""Build pipelines that anyone may use: teachers learn from open data, and teach what is shipped."""
