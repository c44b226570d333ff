"""The shipped scenes and their example rules."""
