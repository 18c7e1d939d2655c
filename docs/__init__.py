"""The manual, which ships inside Fleetdesk for F1."""
