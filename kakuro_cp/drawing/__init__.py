"""Pictures as plain shapes, and the layout from which any grid puzzle is drawn."""
