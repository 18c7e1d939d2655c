"""Fleetdesk: a fleet manager for the referee of a Traveller-style campaign."""
