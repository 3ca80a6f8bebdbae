"""Spell laid-out mathematics in each format's markup."""
