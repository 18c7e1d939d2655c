"""One function for each thing the referee can do. The only writer."""
