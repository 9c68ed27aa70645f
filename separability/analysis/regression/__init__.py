"""The methods behind `separation`, which finds the infinite estimates of a regression."""
