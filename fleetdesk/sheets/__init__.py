"""Printed sheets: plain data, and one renderer."""
