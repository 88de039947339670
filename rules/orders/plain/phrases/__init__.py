"""From a line to its phrases: known words, amounts, sets of ships and conditions."""
