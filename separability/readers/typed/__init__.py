"""Problems that are typed: names, tables, minterms, voting bodies and expressions."""
