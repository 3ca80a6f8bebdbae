"""From recorded steps to documents."""
