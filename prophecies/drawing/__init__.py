"""What a game needs in order to be drawn. Text in, text out: no widgets."""
