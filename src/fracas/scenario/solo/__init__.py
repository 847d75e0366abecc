"""Playing alone: lessons and quests, as files hold them and as a log plays them."""
