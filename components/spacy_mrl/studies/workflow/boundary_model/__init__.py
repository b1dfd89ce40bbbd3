"""Train the package's model of sentence boundaries, on openly licensed text alone.

In a project's folder: python -m spacy_mrl.studies.workflow.boundary_model
"""
