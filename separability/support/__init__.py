"""What any part needs: errors, limits, budgets, progress and whole-file writing."""
