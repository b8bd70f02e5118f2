"""The Coach tab of the Train screen."""
