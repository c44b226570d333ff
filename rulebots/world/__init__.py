"""World, its factory and kinds."""
