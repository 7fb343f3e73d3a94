"""The tutorial, the rules and puzzles."""
