"""Ways to teach a team besides sliders."""
