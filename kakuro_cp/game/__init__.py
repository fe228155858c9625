"""The game in a browser: one HTML file, with the answers and the hints worked out beforehand."""
