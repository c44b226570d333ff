"""A rule's source in; machine code, or a reason, out. docs/compiler.md has the method."""
