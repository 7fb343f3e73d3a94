"""What is kept on this computer: saved games by id, and the small files beside them."""
