"""The methods behind `fewest_errors`, which minimises the 0-1 loss."""
