"""What every game and every shell agree on."""
