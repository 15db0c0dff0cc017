"""Actors from the Dedrel system for Foundry VTT."""

from characters.dedrel.foundry.actors import read_actor

__all__ = ["read_actor"]
