"""The compiled twin of the rules. It only estimates, and never decides a real move."""
