"""The parts that screens are made of. Their styles are in pushfold.tcss."""
