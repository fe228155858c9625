"""Pictures. Each is drawn once into shapes, which become SVG or PDF."""
