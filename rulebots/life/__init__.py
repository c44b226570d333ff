"""Races that are born, hunger, age and sicken."""
