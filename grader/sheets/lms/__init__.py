"""The files that learning management systems give and take, one module for each."""
