"""The Armoury screen: the collection of weapons, and the pictures of them."""
