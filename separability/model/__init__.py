"""Problems, certificates and the exact numbers that they are made of."""
