"""The Discord bot: one more client of the table. It needs the extra `fracas[discord]`."""
