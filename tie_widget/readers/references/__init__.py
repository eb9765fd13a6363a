"""The files that literature databases and reference managers write, each as a list of papers.

A paper is a dict of text. Its keys are those of `paper_columns.HEADERS`, and any other field's own name.
"""
