"""Actors from the Dedrel system for Foundry VTT."""
