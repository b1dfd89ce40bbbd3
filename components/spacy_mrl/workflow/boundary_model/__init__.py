"""Train the package's model of sentence boundaries, on openly licensed text alone.

In a project's folder: python -m spacy_mrl.workflow.boundary_model
"""
