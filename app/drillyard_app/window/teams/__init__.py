"""The Teams screen: the library, and the roster editor."""
