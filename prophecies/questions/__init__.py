"""The kinds of question. kit/question.py says what they share."""
