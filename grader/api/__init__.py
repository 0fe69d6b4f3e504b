"""What programs call, and what the command calls too."""
