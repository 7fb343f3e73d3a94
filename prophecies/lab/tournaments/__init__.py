"""Ranking bots. The folder's name is plural because `lab.tournament` is the public function."""
