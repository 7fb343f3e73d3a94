"""Probability by trial, for notebooks."""
