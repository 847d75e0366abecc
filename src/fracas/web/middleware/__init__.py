"""What a request passes on its way in: who is asking, and whether they may."""
