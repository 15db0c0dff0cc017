"""Actors and items from the Dedrel system for Foundry VTT."""
