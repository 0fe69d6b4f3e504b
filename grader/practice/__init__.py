"""A student checking their own work. The browser and the terminal are two faces of this."""
