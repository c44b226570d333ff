"""The editor's cards: the field's tools, a kind's mind, the file, the comparison and questions.

It imports `editor`, and of the other panels only `strips`.
"""
