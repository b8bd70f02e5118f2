"""The views into evolution on the Train screen: soldiers, brains, charts and exams."""
