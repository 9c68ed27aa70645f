"""The parts of a report. Each turns facts into blocks."""
