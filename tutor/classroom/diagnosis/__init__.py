"""Finds how a number could have come about, by replaying the formulas with other inputs."""
