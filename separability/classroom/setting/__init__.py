"""Setting homework: drawing each student's exercises, and writing the sheets and the key."""
