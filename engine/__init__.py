"""The game of Spit, its referee, its log and its sandbox. Plain Python: no Django."""
