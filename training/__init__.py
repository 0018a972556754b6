"""Trains the three networks of `auto`. docs/training.md gives the command and the recipe."""
