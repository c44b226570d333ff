"""The browser client, in `client/`, and what feeds it: frames as plain data, and battles and reports as pages.

It imports the workbench, the lab and what lies below them, and never a window library.
"""
