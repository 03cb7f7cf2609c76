"""Migrating, verifying, rebuilding and copying what is stored."""
