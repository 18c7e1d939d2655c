"""Rule tables, sample cards and icons."""
