"""The data that pushfold ships."""
