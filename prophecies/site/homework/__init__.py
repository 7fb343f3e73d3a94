"""Homework: a file that holds no answer, the marking of what comes back, and a SCORM package."""
