"""The Battle screen."""
