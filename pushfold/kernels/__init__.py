"""What compiled code is made of: the decorators and their cache, vector lanes and random numbers."""
