"""Seven Prophecies, a trick-taking game by Hinata Origuchi."""
