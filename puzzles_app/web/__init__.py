"""What every feature's requests share: limits, refusals and replies."""
