"""What the teacher, the pupils and the projector see."""
