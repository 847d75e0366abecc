"""Playing alone: lessons and adventures, as files hold them and as a log plays them."""
