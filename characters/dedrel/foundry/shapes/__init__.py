"""The parts of Foundry's documents that we read. Any key may be missing, null or empty."""
