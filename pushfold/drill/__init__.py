"""Practice: dealing questions, and keeping the results."""
