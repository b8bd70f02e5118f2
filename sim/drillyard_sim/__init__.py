"""The world of Drillyard, with no window: rules, training, exams, battles and files."""
