"""What plots and charts share: the canvas, axes, keys and saving."""
