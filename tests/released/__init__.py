"""What a release promised. Only public names are used, so a failure here breaks somebody's work."""
