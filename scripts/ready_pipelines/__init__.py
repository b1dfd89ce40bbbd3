"""Build pipelines that anyone may use: teachers learn from open data, and are distilled.

In a clone: spacy project run pipelines
"""
