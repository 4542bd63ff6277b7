"""The table, and the pages that open over it."""
