"""Houses that grow by rules."""
