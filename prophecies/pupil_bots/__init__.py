"""A pupil's bot, in a process of its own."""
